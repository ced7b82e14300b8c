/* The sampler's state in a dynamically linked process. */
#pragma once

#include <errno.h>
#include <sys/syscall.h>

#include "collector/capture/preload/inside/ticks.h"

/* glibc keeps it for itself: programs can neither block, catch nor wait for it. Its own handler,
 * which serves setuid() and the like, overlooks a timer's signal. */
#define TICK_SIGNAL 33

/* Marks a function that takes the place of the C library's. */
#define EXPORTED __attribute__((visibility("default")))

struct sampled_process {
	/* NULL while the sampler is idle: it then makes no system call, which a filter might
	 * forbid. */
	struct channel *_Atomic channel;
	int pid;     /* differs from getpid() in a child of vfork() or clone() */
	bool forked; /* and has not run exec since */
};

extern struct sampled_process process;

/* Only one library can have the first constructor, and before glibc 2.34 that is libpthread. Then
 * another's may start threads ahead of ours, as OpenBLAS does. */
void process_ensure_started(void);

/* Makes the sampler idle for good, in this process and its children. Tells advise why, unless the
 * reason is UNSAMPLED_NOT. */
void process_retire(enum unsampled_reason reason);

/* Takes the signal back after glibc has installed its own handler, which then gets what is its. */
void process_keep_signal(void);

/* Gives advise a moment to look at the memory behind the latest sample, before that goes. */
void process_await_reader(struct channel *channel);

/* Lists a process or thread as one that a debugger is about to attach to. It takes itself off the
 * list once it has retired. */
_Atomic int32_t *process_list_debugged(struct channel *channel, int id);

/* The caller's entry on that list, or NULL. */
_Atomic int32_t *process_find_debugged(struct channel *channel);

/* threads.c */

/* Gives the calling thread a timer and a signal stack. */
void threads_adopt_first(struct channel *channel);
void threads_adopt_forked(struct channel *channel);
void threads_stop_timers(void);
/* The calling thread's id; in a child of vfork(), that of its parent. */
int threads_own_id(void);

/* exec.c */

/* Makes every exec of the C library take the sampler along. */
void exec_follow(void);

/* A raw result as the C library gives it. */
static inline long library_result(long result)
{
	if ((unsigned long)result <= (unsigned long)-4096)
		return result;
	errno = (int)-result;
	return -1;
}
