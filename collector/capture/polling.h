/* When to look for new samples without being told of them.
 *
 * A sample that wakes its reader costs the program two more interrupts, which in a VM doubles its
 * price. So only the sparsest do. A thread that keeps running is sampled once a period, so the
 * reader sleeps until the next full sample, and finds the program's memory as fresh as a wake-up
 * would. */
#pragma once

#include <stdbool.h>

#include "base/array.h"

/* A zeroed one has seen nothing. */
struct polling {
	double last_record;	 /* of any kind */
	ARRAY(double) next_full; /* by CPU: when that sample is expected */
};

/* Returns whether this sample is a full one. If so, the next is to come after `gap` periods.
 * With a gap of 0, all are. */
bool polling_saw(struct polling *polling, int cpu, double time, double period, unsigned gap);

/* When to look next: at the next full sample; with none expected, within a period unless the
 * program has long been idle. */
double polling_due(const struct polling *polling, double period, double now);
