/* Recordings of runs that a test makes up, one stretch of a thread at a time. */
#pragma once

#include "profile/recording.h"

struct stretch {
	int tid; /* its process's id is this rounded down to hundreds */
	double start, end;
	/* Innermost first, as "memchr! sscanf! parse:41 main:7". A '!' marks a system function, a
	 * '+' an inlined one, and a '~' one that starts the work of a runtime. */
	const char *frames;
	enum wait_kind wait; /* it is blocked, unless this is WAIT_UNKNOWN */
	const char *call;    /* it is in the kernel, unless this is NULL */
	double rate;	     /* of the only event, per second */
};

/* Each stretch is sampled every 10 ms. One with `frames` NULL ends the list. */
struct recording *made_run(const struct stretch *stretches);
