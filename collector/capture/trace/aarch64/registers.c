#include "collector/capture/trace/registers.h"

#include <string.h>

#include "collector/capture/arch.h"

/* x0 to x30 come first. They go by number, so that any host's headers can parse this file. */
#define WORDS(registers) ((unsigned long long *)(registers))
enum {
	SP = 31,
	PC,
	PSTATE,
};

const uint8_t syscall_instruction[] = { 0x01, 0x00, 0x00, 0xd4 };
const size_t syscall_instruction_size = sizeof(syscall_instruction);
/* The kernel decides on a restart before the stop, and the result has replaced an argument. */
const bool registers_can_restart = false;

void registers_to_sample(pid_t tid, const struct user_regs_struct *registers, struct sample *sample)
{
	struct snapshot *snapshot = &sample->snapshot;

	memcpy(snapshot->registers, registers, sizeof(snapshot->registers));
	snapshot->known = UINT32_MAX;
	snapshot->pc = WORDS(registers)[PC];
	snapshot->flags = WORDS(registers)[PSTATE];
	registers_move(PTRACE_GETREGSET, tid, NT_ARM_TLS, &snapshot->thread_pointer,
		       sizeof(snapshot->thread_pointer));
	sample->syscall = -1;
}

bool registers_get_vectors(pid_t tid, struct vector_registers *vectors)
{
	uint8_t area[32 * 16];
	size_t size = registers_move(PTRACE_GETREGSET, tid, NT_PRFPREG, area, sizeof(area));

	return arch_read_vectors(vectors, area, size);
}

uint64_t registers_pc(const struct user_regs_struct *registers)
{
	return WORDS(registers)[PC];
}

uint64_t registers_sp(const struct user_regs_struct *registers)
{
	return WORDS(registers)[SP];
}

void registers_prepare_call(struct user_regs_struct *registers, uint64_t pc, long number,
			    const uint64_t arguments[4])
{
	WORDS(registers)[PC] = pc;
	WORDS(registers)[8] = number;
	memcpy(registers, arguments, 4 * sizeof(*arguments));
}

long registers_result(const struct user_regs_struct *registers)
{
	return (long)WORDS(registers)[0];
}

void registers_set_result(struct user_regs_struct *registers, long result)
{
	WORDS(registers)[0] = result;
}

long registers_restartable_call(const struct user_regs_struct *registers, uint64_t arguments[4])
{
	(void)registers;
	memset(arguments, 0, 4 * sizeof(*arguments));
	return -1;
}
