/* What the two ways of sampling running threads have in common. Both report to a roster. */
#pragma once

#include <poll.h>

#include "collector/capture/pace.h"
#include "collector/capture/roster.h"

struct sampler_target {
	pid_t pid;
	bool held; /* it waits before its exec, where sampling is to start */
	struct pace pace;
	struct roster *roster; /* which lists its threads */
};

struct sampler {
	ARRAY(struct pollfd) ready; /* one of these is readable when drain() has work, */
	double due;		    /* or it is to be called by this time; INFINITY for never */
	/* Hands all that has happened to the roster, in order. */
	void (*drain)(struct sampler *sampler);
	/* Moves on to that step of the pace, if there is one. Steps only rise. */
	void (*slow_down)(struct sampler *sampler, size_t step);
	/* Lets go of the program. What was taken can still be drained. */
	void (*stop)(struct sampler *sampler);
	/* Stops too. */
	void (*free)(struct sampler *sampler);
};
