/* Borrows a traced thread to make system calls in its process. No code is written to it. */
#pragma once

#include <signal.h>

#include "collector/capture/trace/registers.h"

/* The signal of a stop at the entry or exit of a system call. */
#define SYSCALL_STOP (SIGTRAP | 0x80)

/* The thread's red zone carries the arguments: no other thread has any business there. */
#define REMOTE_SCRATCH_SIZE 128

struct remote {
	pid_t tid;
	uint64_t instruction; /* the address of a system call instruction */
	uint64_t scratch;
	bool lost;	    /* the thread has been killed */
	bool group_stopped; /* the process was told to stop meanwhile */

	struct user_regs_struct saved;
	uint64_t saved_mask;
	uint8_t saved_scratch[REMOTE_SCRATCH_SIZE];
};

/* The address of a system call instruction in the process's vDSO, or 0. */
uint64_t remote_find_instruction(pid_t tid);

/* Brings a thread from a stop inside a system call to one on its way back to user mode. */
void remote_finish_call(pid_t tid);

/* The thread is in a stop on its way back to user mode; a signal that it stopped for is dropped.
 * Returns false, with nothing changed, if it cannot be borrowed now. */
bool remote_begin(struct remote *remote, pid_t tid, uint64_t instruction);

/* Copies `size` bytes of `data` to remote->scratch, makes the call and copies them back.
 * Returns its result, which is a negative errno on failure. */
long remote_call(struct remote *remote, long number, const uint64_t arguments[4], void *data,
		 size_t size);

/* Puts everything back. The thread is then in a PTRACE_EVENT_STOP, unless no call was made. */
void remote_end(struct remote *remote);

/* Lets go of a thread that has just run exec, in such a way that it runs the same exec again. */
bool remote_repeat_exec(pid_t tid, uint64_t instruction);
