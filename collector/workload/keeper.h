/* The far side of a runner. The keeper is the runner's child and the workload's parent: it adopts
 * whatever the workload leaves behind, and ends it all when the workload or the runner is gone.
 * Private to collector/workload/. */
#pragma once

#include <limits.h>

#include "collector/workload/runner.h"

struct usage {
	double time, user_seconds, kernel_seconds;
	size_t peak_bytes, faults;
};

/* Shared by the three processes. */
struct board {
	pid_t pid;
	struct usage before, after; /* the latest run */
	int wait_status;
	int refusal; /* why it could not be set up or started: a negative errno, and the words */
	char why[512];
	char sampler[PATH_MAX]; /* that a command's exec goes through, or "" */
	_Atomic bool watched;	/* a command that has ended is not to be reaped yet */
	max_align_t shared[];
};

/* What the runner sends. */
struct order {
	kernel_work *work;
	void *context;
};

/* The one byte that it gets back. */
enum {
	REPLY_DONE = 'd',  /* with the set-up or a run */
	REPLY_ENDED = 'e', /* none of the workload's processes is left */
};

/* Call it in a new process. It stops the workload when the other end of `socket` is shut. */
_Noreturn void keeper_run(const struct workload *workload, struct board *board, int socket);
