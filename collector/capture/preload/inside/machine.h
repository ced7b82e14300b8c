/* What each architecture supplies to the sampler. */
#pragma once

#include <stdint.h>
#include <ucontext.h>

#include "collector/capture/preload/channel.h"

/* Returns the result or a negative errno, and leaves errno alone. */
long raw_call(long number, long a, long b, long c, long d, long e, long f);
#define CALL_PADDED(number, a, b, c, d, e, f, ...)                                                 \
	raw_call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))
#define CALL(...) CALL_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)

/* Starts a thread that the C library does not know. `run` never returns. */
long raw_thread(long flags, void *stack_top, void (*run)(void *), void *argument);

/* Where a signal handler returns to. */
void machine_signal_return(void);

/* The least signal stack that has room for a handler of the program's and for ours on top. */
extern const size_t machine_least_signal_stack;

/* Copies the registers into the slot. Returns the stack pointer. */
uint64_t machine_save(struct slot *slot, const ucontext_t *context);

/* Whether the thread has just left io_uring_enter(). That call handles a pending tick before it
 * sleeps, and so fails with EINTR. It is then repeated, if the registers still allow that. */
bool machine_left_io_uring(ucontext_t *context);

#define MACHINE_JUMP_SIZE 16

/* Where a jump may replace the function, if that is a plain wrapper of execve(2); else NULL. */
uint8_t *machine_find_execve(uint8_t *function);
void machine_write_jump(uint8_t *at, uintptr_t target);
