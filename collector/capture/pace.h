/* How often a running thread is sampled. A capture starts densely and backs off in steps. */
#pragma once

#include <stddef.h>
#include <time.h>

#define PACE_STEPS 3

struct pace {
	size_t n_steps;
	double periods[PACE_STEPS]; /* CPU seconds between two samples */
};

/* With a `fixed_rate` there is one step. No period is near a round time, or a program that works
 * to a timer would always be seen in the same phase. */
static inline struct pace pace_for(double fixed_rate)
{
	if (fixed_rate > 0)
		return (struct pace){ 1, { 1.0213 / fixed_rate } };
	return (struct pace){ PACE_STEPS, { 0.000887, 0.006113, 0.026183 } };
}

/* The kernel looks at a CPU timer only at its tick. */
static inline double pace_tick_seconds(void)
{
	struct timespec tick;

	clock_getres(CLOCK_MONOTONIC_COARSE, &tick);
	return (double)tick.tv_nsec * 1e-9;
}

/* The step that suits a capture that has `samples` for `seconds` of CPU time, and has seen `starts`
 * new threads. */
static inline size_t pace_step(size_t samples, double seconds, size_t starts)
{
	/* A thread that ends within one period is never seen, so short ones need a brisk pace. */
	if (samples > 1000 && starts < samples / 20)
		return 2;
	return samples > 300 || seconds > 1;
}
