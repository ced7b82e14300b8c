#include "collector/capture/arch.h"

#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "collector/capture/procfs.h"

#define PERF_REGISTER_PC 32
#define SVC_0 0xd4000001
#define FIRST_BLOCK_REACH 4096

/* x0 to x30, sp and pc. */
const uint64_t arch_perf_registers = (2ULL << PERF_REGISTER_PC) - 1;

void arch_read_perf_registers(struct snapshot *snapshot, const uint64_t *values)
{
	memcpy(snapshot->registers, values, sizeof(snapshot->registers));
	snapshot->pc = values[PERF_REGISTER_PC];
	snapshot->known = UINT32_MAX;
}

bool arch_read_vectors(struct vector_registers *vectors, const uint8_t *area, size_t size)
{
	if (size < 32 * 16)
		return false;
	memset(vectors, 0, sizeof(*vectors));
	for (size_t i = 0; i < 32; i++)
		memcpy(vectors->vectors[i], area + 16 * i, 16);
	return true;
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

/* The word at the thread pointer leads to glibc's table of thread-local blocks. That table's entry
 * for the first module, its third word, points back to just above the thread pointer. */
static bool is_thread_pointer(pid_t tid, uint64_t address, uint64_t word)
{
	uint64_t block;

	return word && word % 16 == 0 &&
	       procfs_memory(tid, word + 16, &block, sizeof(block)) == sizeof(block) &&
	       block - (address + 16) < FIRST_BLOCK_REACH;
}

/* The C library registers a list head that lies in the thread's descriptor, which ends at the
 * thread pointer. */
uint64_t arch_find_thread_pointer(pid_t tid)
{
	uint64_t head = 0, words[320];
	size_t length;

	if (syscall(SYS_get_robust_list, tid, &head, &length) || !head)
		return 0;
	head &= ~UINT64_C(15);

	size_t n = procfs_memory(tid, head, words, sizeof(words)) / sizeof(*words);

	for (size_t i = 0; i + 1 < n; i += 2)
		if (!words[i + 1] && is_thread_pointer(tid, head + 8 * i, words[i]))
			return head + 8 * i;
	return 0;
}
