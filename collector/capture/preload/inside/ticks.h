/* The timer and what it does. In a static program no loader relocates this code, so it uses no
 * global variable and no library.
 *
 * Each thread has a timer on its own CPU clock. The kernel checks that at its tick, and signals on
 * the way back to user mode, so no system call is cut short. */
#pragma once

#include <signal.h>

#include "collector/capture/preload/inside/machine.h"

/* The kernel's struct sigaction. */
struct raw_action {
	void (*handler)(int, siginfo_t *, void *);
	uint64_t flags;
	void (*restorer)(void);
	uint64_t mask;
};

/* Both give NULL on failure. */
struct channel *channel_map(int fd);
void *stack_map(size_t size);

/* Posts a message about the calling thread; `name` may be NULL. Returns it, or NULL if there is no
 * room. */
struct message *channel_post(struct channel *channel, enum message_kind kind, uint32_t value,
			     const char *name);

/* Wakes advise. */
void channel_ring(struct channel *channel);

/* Handles `signal` on the signal stack if there is one. The signals that are ignored by default
 * stay unblocked meanwhile unless `blocks_all`: a blocked one would wake another thread. */
void ticks_handle(int signal, void (*handler)(int, siginfo_t *, void *), bool blocks_all,
		  struct raw_action *previous);

/* Returns the id of a new timer for that thread of this process, or a negative errno. */
int ticks_start(struct channel *channel, int signal, int tid);

/* The handler's work for a signal of such a timer. Returns the message of the sample, if it took
 * one. */
struct message *ticks_count(const siginfo_t *info, const ucontext_t *context);
