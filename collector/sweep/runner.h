/* A child process that sets one variant up, and then runs its kernels when told to. */
#pragma once

#include <sys/types.h>

#include "collector/sweep/variant.h"

struct runner {
	pid_t pid;
	int socket; /* readable once a run is over */
	struct runner_report {
		bool runs; /* false if the family cannot run on this machine */
		struct variant_timing timing;
		double cpus_busy;
	} report;
};

/* Starts the child and waits for its report. Returns 0, or a negative errno if it crashed or hung.
 * Either way the caller calls runner_stop(). */
int runner_start(struct runner *runner, const struct catalogue_family *family, unsigned number,
		 const struct cpu *cpu, double timing_seconds);

/* Asks for a run of about `seconds`, and returns at once. */
void runner_begin(const struct runner *runner, enum role role, double seconds);
/* Waits for its end. Returns 0, or a negative errno if the child crashed or hung. */
int runner_wait(const struct runner *runner);

void runner_stop(struct runner *runner);
