/* When to look for new samples without being told of them.
 *
 * A sample that wakes its reader costs the program two more interrupts, which in a VM doubles its
 * price. At the dense pace none does. A thread that keeps running is sampled once a period, so the
 * reader sleeps until then, and finds the program's memory as fresh as a wake-up would. */
#pragma once

#include "base/array.h"

/* A zeroed one has seen nothing. */
struct polling {
	double last_record;	   /* of any kind */
	ARRAY(double) last_sample; /* by CPU */
};

void polling_saw(struct polling *polling, int cpu, double time);

/* When to look next: after `now`, and within a period unless the program has long been idle. */
double polling_due(const struct polling *polling, double period, double now);
