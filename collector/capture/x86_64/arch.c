#include "collector/capture/arch.h"

#include <asm/perf_regs.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "collector/capture/procfs.h"
#include "collector/capture/x86_64/call_number.h"
#include "collector/x86_64/registers.h"

/* ax, bx, cx, dx, si, di, bp, sp, ip and the flags; then r8 to r15. */
const uint64_t arch_perf_registers =
	((2ULL << PERF_REG_X86_FLAGS) - 1) | 0xffULL << PERF_REG_X86_R8;

void arch_read_perf_registers(struct snapshot *snapshot, const uint64_t *values)
{
	static const uint8_t first[] = { RAX, RBX, RCX, RDX, RSI, RDI, RBP, RSP };

	for (size_t i = 0; i < 8; i++) {
		snapshot->registers[first[i]] = values[i];
		snapshot->registers[R8 + i] = values[PERF_REG_X86_FLAGS + 1 + i];
	}
	snapshot->pc = values[PERF_REG_X86_IP];
	snapshot->flags = values[PERF_REG_X86_FLAGS];
	snapshot->known = 0xffff;
}

void arch_find_syscall(struct sample *sample)
{
	static const uint8_t arguments[] = { RDI, RSI, RDX, R10, R8, R9 };
	struct snapshot *snapshot = &sample->snapshot;

	/* The instruction leaves its return address in rcx. */
	sample->at_syscall = snapshot->registers[RCX] == snapshot->pc;
	if (!sample->at_syscall)
		return;
	if (sample->syscall < 0)
		sample->syscall = call_number_of(sample);
	for (size_t i = 0; i < 6; i++)
		sample->syscall_arguments[i] = snapshot->registers[arguments[i]];
	if (sample->in_kernel)
		snapshot->known &= ~(1U << RAX);
}

/* The C library registers a list head that lies in the thread's control block. That block starts
 * at the thread pointer, and its first word points to itself. */
uint64_t arch_find_thread_pointer(pid_t tid)
{
	uint64_t head = 0, words[128];
	size_t length;

	if (syscall(SYS_get_robust_list, tid, &head, &length) || head < sizeof(words) ||
	    procfs_memory(tid, head - sizeof(words), words, sizeof(words)) != sizeof(words))
		return 0;
	for (size_t i = G_N_ELEMENTS(words) - 2; i-- > 0;) {
		uint64_t address = head - sizeof(words) + 8 * i;

		/* glibc's third word does too, which tells the block from an empty list. */
		if (words[i] == address && words[i + 2] == address)
			return address;
	}
	return 0;
}
