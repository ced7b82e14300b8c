#include "collector/sweep/brief.h"

#include <math.h>

#define TIMING_SECONDS 0.002
#define FAULT_SHARE 0.8

struct brief_run brief_run_of(struct variant *variant, double seconds)
{
	struct variant_timing timing = variant_time(variant, TIMING_SECONDS);

	return (struct brief_run){
		variant, (uint64_t)ceil(seconds * FAULT_SHARE / timing.slow_seconds),
		(uint64_t)ceil(seconds * (1 - FAULT_SHARE) / timing.fast_seconds)
	};
}

void brief_run_work(void *run)
{
	const struct brief_run *brief = run;

	variant_run(brief->variant, ROLE_FAULT, brief->slow_units);
	variant_run(brief->variant, ROLE_COUNTERCASE, brief->fast_units);
}
