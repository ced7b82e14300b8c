/* Samples that were due and are missing. Their time stays unjudged, and the pace backs off. */
#pragma once

#include <stddef.h>

enum loss_cause {
	LOSS_OVERFLOW, /* the reader fell behind */
	LOSS_THROTTLED,
	LOSS_NEW_CPU,
	LOSS_NO_CLOCK, /* a thread got its own clock late, or never */
	LOSS_CAUSES,
};

/* A zeroed one has lost nothing. */
struct losses {
	double latest;		     /* when samples of any thread may last have been lost */
	double seconds[LOSS_CAUSES]; /* of CPU time, roughly */
	double overflow_seen, overflow_answered;
	unsigned overflows; /* looks that found more, since the pace last backed off */
};

/* Up to `now`, so much time gave no samples. */
void losses_add(struct losses *losses, enum loss_cause cause, double seconds, double now);

/* The step of the pace to go on with, from `step`. One stall of the reader does not raise it. */
size_t losses_back_off(struct losses *losses, size_t step);

/* The cause and the fix, for the user, if that loss matters beside `cpu_seconds`; or NULL. */
const char *losses_explain(const struct losses *losses, enum loss_cause cause, double cpu_seconds);
