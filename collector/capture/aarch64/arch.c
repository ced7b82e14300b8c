#include "collector/capture/arch.h"

#include <asm/perf_regs.h>
#include <string.h>

#include "collector/capture/procfs.h"

#define SVC_0 0xd4000001

/* x0 to x30, sp and pc. */
const uint64_t arch_perf_registers = (2ULL << PERF_REG_ARM64_PC) - 1;

void arch_read_perf_registers(struct snapshot *snapshot, const uint64_t *values)
{
	memcpy(snapshot->registers, values, sizeof(snapshot->registers));
	snapshot->pc = values[PERF_REG_ARM64_PC];
	snapshot->known = UINT32_MAX;
}

void arch_find_syscall(struct sample *sample)
{
	struct snapshot *snapshot = &sample->snapshot;
	uint32_t previous = 0;

	procfs_memory(sample->tid, snapshot->pc - 4, &previous, sizeof(previous));
	sample->at_syscall = previous == SVC_0;
	if (!sample->at_syscall)
		return;
	sample->syscall = (long)snapshot->registers[8];
	memcpy(sample->syscall_arguments, snapshot->registers, sizeof(sample->syscall_arguments));
	if (sample->in_kernel)
		snapshot->known &= ~1U;
	else /* the result has replaced it */
		sample->syscall_arguments[0] = UINT64_MAX;
}

/* Nothing in the control block marks where TPIDR_EL0 points. */
uint64_t arch_find_thread_pointer(pid_t tid)
{
	(void)tid;
	return 0;
}
