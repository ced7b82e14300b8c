/* How often a running thread is sampled. A capture starts densely and backs off in steps. */
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <time.h>

#define PACE_STEPS 3

/* Past the first step, a full sample is wanted only this often, and the others are light. */
#define PACE_FULL_PERIOD 0.0073

#define PACE_LOOKS_PER_CPU 12
#define PACE_EARLY_SECONDS 0.25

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
	return (struct pace){ PACE_STEPS, { 0.000887, 0.002903, 0.026183 } };
}

/* Each step past the last, which only losses lead to, doubles the period. */
static inline double pace_period(const struct pace *pace, size_t step)
{
	size_t listed = MIN(step, pace->n_steps - 1);

	return ldexp(pace->periods[listed], (int)MIN(step - listed, 5));
}

/* The CPU time that is wanted between two full samples, on average; `spared` is pace_spared()'s. */
static inline double pace_full_period(size_t step, double spared)
{
	return fmax(step ? PACE_FULL_PERIOD : 0, spared);
}

/* Whether a sample for so many `seconds` is to be a light one. */
static inline bool pace_draw_light(size_t step, double spared, double seconds)
{
	return g_random_double() * pace_full_period(step, spared) > seconds;
}

/* While the program keeps all its `cpus` busy, the look at each full sample takes its time away.
 * They are then spaced by a share of the CPU `seconds` so far, which makes a run of any length
 * about as exact as twice PACE_LOOKS_PER_CPU even ones for each CPU would. At first that share
 * would spend many looks on next to no time, so there the spacing grows as a root. */
static inline double pace_spared(double seconds, unsigned cpus)
{
	double each = seconds / MAX(cpus, 2);

	return fmin(fmax(each, sqrt(each * PACE_EARLY_SECONDS)) / PACE_LOOKS_PER_CPU, 0.2);
}

/* The kernel looks at a CPU timer only at its tick. */
static inline double pace_tick_seconds(void)
{
	struct timespec tick;

	clock_getres(CLOCK_MONOTONIC_COARSE, &tick);
	return (double)tick.tv_nsec * 1e-9;
}

/* The step that suits a capture that has `samples` for `seconds` of CPU time. With 2,000 of them,
 * the standard error of any share is about one point. A `spared` run makes do with fewer. */
static inline size_t pace_step(size_t samples, double seconds, bool spared)
{
	return samples > (spared ? 1200 : 2200) ? 2 : samples > 300 || seconds > 1;
}
