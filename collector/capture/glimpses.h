/* How perf sees threads and processes that end within a period of its clock.
 *
 * A new thread's clock starts from nothing, so such a thread is never sampled. While many start, a
 * much finer clock is therefore switched on for a glimpse now and then. It gives about as many
 * samples as the ordinary one would, and each stands for the time between glimpses as well. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define GLIMPSE_PERIOD 0.000097

/* A thread is left to the glimpses for so many periods; the half that its end loses is then small.
 */
#define YOUNG_PERIODS 8

/* Set `least_starts`, and zero the rest. */
struct glimpses {
	size_t least_starts; /* up to so many, they are a pool that will stay */
	bool needed, open;
	double due;	       /* when to open one, or to close it */
	double sample_seconds; /* that a sample of the latest one stands for */

	size_t starts;
	double recent_starts, recent_periods; /* both fade with time */
	double faded, opened, closed;
};

/* A thread has started; the ordinary clock has given a sample. */
void glimpses_saw_thread(struct glimpses *glimpses);
void glimpses_saw_period(struct glimpses *glimpses);

/* A process has ended after `life` seconds. The first `start` of them are put down to its parent,
 * so only the rest can be lost. */
void glimpses_saw_process(struct glimpses *glimpses, double life, double start, double period);

/* Decides whether they are `needed` beside a clock of that period. Returns whether to open one. */
bool glimpses_plan(struct glimpses *glimpses, double period, double now);

void glimpses_open(struct glimpses *glimpses, double now);
void glimpses_close(struct glimpses *glimpses, double period, double now);
