/* A tracer wakes threads that would have slept on: by stopping them, and because a traced thread
 * gets even the signals that it ignores. This keeps the program from noticing. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* A call that was restarted. A zeroed one is none. */
struct restart {
	double since;
	enum {
		RESTART_NONE,
		RESTART_DUE,
		RESTART_ENTERED
	} stage;
};

/* For a thread that has stopped for `signal`, or with 0 for the tracer alone: if its call is about
 * to fail with EINTR for no reason of the program's, it is restarted instead. Unless the stage is
 * then RESTART_NONE, resume the thread with PTRACE_SYSCALL. */
void wakeup_hide(struct restart *restart, pid_t tid, int signal);

/* The thread has stopped at the entry or exit of the restarted call. */
void wakeup_follow(struct restart *restart, pid_t tid);

enum stop_risk {
	STOP_UNSEEN,   /* it waits in a call that the kernel resumes */
	STOP_HIDDEN,   /* its call may need a restart, which begins a time-out again */
	STOP_DISTURBS, /* it may get a short count, or EINTR */
};

/* What PTRACE_INTERRUPT would do to the thread now. `*running` tells whether it runs. */
enum stop_risk wakeup_risk(pid_t tid, bool *running);
