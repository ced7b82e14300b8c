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
		double spins; /* the share of its latest burst */
	} fellows[64];
};

/* Sets trace->parallel. Call it before the passes. */
void company_note(struct company *company, struct trace *trace);

/* Call it after the passes. */
void company_measure(struct company *company, struct trace *trace);
