/* What each architecture supplies for a thread that is in a ptrace stop. */
#pragma once

#include <elf.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>

#include "collector/sample.h"

/* The bytes of the system call instruction. */
extern const uint8_t syscall_instruction[];
extern const size_t syscall_instruction_size;

/* Moves one register set; returns how many bytes of it, or 0. */
static inline size_t registers_move(int request, pid_t tid, long set, void *bytes, size_t size)
{
	struct iovec where = { bytes, size };

	return ptrace(request, tid, set, &where) ? 0 : where.iov_len;
}

/* False if the thread is gone or runs 32-bit code. */
static inline bool registers_get(pid_t tid, struct user_regs_struct *registers)
{
	return registers_move(PTRACE_GETREGSET, tid, NT_PRSTATUS, registers, sizeof(*registers)) ==
	       sizeof(*registers);
}

static inline bool registers_set(pid_t tid, struct user_regs_struct *registers)
{
	return registers_move(PTRACE_SETREGSET, tid, NT_PRSTATUS, registers, sizeof(*registers));
}

/* Fills in the snapshot's registers, and with them `syscall` if the kernel still shows it. */
void registers_to_sample(pid_t tid, const struct user_regs_struct *registers,
			 struct sample *sample);
bool registers_get_vectors(pid_t tid, struct vector_registers *vectors);

uint64_t registers_pc(const struct user_regs_struct *registers);
uint64_t registers_sp(const struct user_regs_struct *registers);

/* Makes the thread's next instruction, at `pc`, that system call. */
void registers_prepare_call(struct user_regs_struct *registers, uint64_t pc, long number,
			    const uint64_t arguments[4]);
long registers_result(const struct user_regs_struct *registers);
void registers_set_result(struct user_regs_struct *registers, long result);

/* The call that the thread is leaving and its first arguments, if the kernel can still be made to
 * restart it; else -1. */
long registers_restartable_call(const struct user_regs_struct *registers, uint64_t arguments[4]);
/* Whether that is ever so on this architecture. */
extern const bool registers_can_restart;
