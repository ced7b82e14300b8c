/* The CPU timers that the tracer keeps in one process. */
#pragma once

#include <signal.h>

#include "base/array.h"
#include "collector/capture/trace/remote.h"

/* glibc keeps signal 33 for itself: programs can neither block, catch nor wait for it, and its own
 * handler overlooks timers. Until glibc installs that, the signal is set to be ignored, as
 * posix_spawn() leaves it anyway. So a timer is harmless even after the tracer has died. */
#define TIMER_SIGNAL 33

struct thread_timer {
	pid_t tid;     /* 0 once the thread has ended */
	pid_t own_tid; /* as its process knows it, which may be in another namespace */
	int id;	       /* -1 if there is no timer yet */
	double period; /* that it was last set to */
};

/* A zeroed one has no threads. */
struct timers {
	ARRAY(struct thread_timer) threads;
	bool signal_ignored; /* by us */
};

void timers_add_thread(struct timers *timers, pid_t tid, pid_t own_tid);
void timers_end_thread(struct timers *timers, pid_t tid);

/* Whether timers_apply() has nothing to do. */
bool timers_match(const struct timers *timers, double period);

/* Gives each thread a timer with that period. With 0, leaves the process as it was found.
 * `status` is the text of /proc/TID/status. */
void timers_apply(struct timers *timers, struct remote *remote, const char *status, double period);

/* Whether a timer of ours sent the signal. */
bool timers_sent(const siginfo_t *info);
/* The period of the thread's timer; 0 if it has none. */
double timers_period(const struct timers *timers, pid_t tid);
