/* Very short runs of the kernels, which show whether an event counts at all. */
#pragma once

#include "collector/workload/variant.h"

struct brief_run {
	struct variant *variant;
	uint64_t slow_units, fast_units;
};

/* One of about `seconds`, or one unit of each side if that is longer. */
struct brief_run brief_run_of(struct variant *variant, double seconds);

/* Runs the fault, and then its counter-case, which may be alone in using some instructions. */
void brief_run_work(void *run);
