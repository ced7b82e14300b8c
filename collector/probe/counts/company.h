/* What the other threads of a process do while one is sampled. */
#pragma once

#include "collector/probe/counts/trace.h"

/* A zeroed one has seen nobody. */
struct company {
	double time;	   /* of the latest sample */
	double work, span; /* CPU time and elapsed time, fading into the past */
	struct fellow {
		pid_t tid;
		double time, seconds; /* of its latest sample */
		double running, spinning;
		double spins; /* 1 if its latest sample did, or else 0 */
	} fellows[64];
};

/* Sets trace->parallel. Call it before the passes. */
void company_note(struct company *company, struct trace *trace);

/* Measures spinning. `looks_idle`: the code at the sample says that it spins. Call it once the
 * burst is in its instructions' histories. */
void company_measure(struct company *company, struct trace *trace, bool looks_idle);
