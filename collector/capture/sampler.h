/* What the ways of sampling running threads have in common. All report to a thread table. */
#pragma once

#include <poll.h>

#include "collector/capture/pace.h"
#include "collector/capture/thread_table.h"

struct sampler_target {
	pid_t pid;
	bool held; /* it waits before its exec, where sampling is to start */
	struct pace pace;
	struct thread_table *table; /* which lists its threads */
};

struct sampler {
	ARRAY(struct pollfd) ready; /* one of these is readable when drain() has work, */
	double due;		    /* or it is to be called by this time; INFINITY for never */
	/* A library that the held program must load before its exec, or NULL. */
	const char *library;
	bool sees_threads;  /* it tells of every thread that starts or ends */
	bool is_inherited;  /* each new thread pays for a copy of its events */
	bool stops_threads; /* each sample makes its thread leave the CPU once */

	/* The delay is over: what was counted so far is not wanted. May be NULL. */
	void (*begin)(struct sampler *sampler);
	/* Hands all that has happened to the thread table, in order. */
	void (*drain)(struct sampler *sampler);
	/* Whether samples have been lost that drain() is yet to find out about. May be NULL. */
	bool (*is_losing)(struct sampler *sampler);
	/* Whether a CPU has come online that it does not sample. May be NULL. */
	bool (*lacks_a_cpu)(const struct sampler *sampler);
	/* Moves on to that step of the pace, if there is one. Steps only rise. */
	void (*slow_down)(struct sampler *sampler, size_t step);
	/* Lets go of the program. What was taken can still be drained. */
	void (*stop)(struct sampler *sampler);
	/* Stops too. */
	void (*free)(struct sampler *sampler);
};
