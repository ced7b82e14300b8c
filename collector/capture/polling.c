#include "collector/capture/polling.h"

#include <math.h>

/* From a sample's time stamp until its record can be read. */
#define WRITING_SECONDS 10e-6
#define LONGEST_SLEEP 0.01
#define SHARE_OF_IDLE_TIME (1.0 / 32)

bool polling_saw(struct polling *polling, int cpu, double time, double period, unsigned gap)
{
	while (polling->next_full.n <= (size_t)cpu)
		(void)ARRAY_ADD(polling->next_full);
	if (time < polling->next_full.at[cpu] - period / 2 && gap > 0)
		return false;
	polling->next_full.at[cpu] = time + period * MAX(gap, 1);
	return true;
}

double polling_due(const struct polling *polling, double period, double now)
{
	double idle = now - polling->last_record, due = INFINITY;

	ARRAY_EACH(next, polling->next_full)
		if (*next + WRITING_SECONDS > now)
			due = MIN(due, *next + WRITING_SECONDS);
	return isinf(due) ? now + MAX(period, MIN(idle * SHARE_OF_IDLE_TIME, LONGEST_SLEEP)) : due;
}
