#include "collector/capture/polling.h"

/* From a sample's time stamp until its record can be read. */
#define WRITING_SECONDS 10e-6
#define LONGEST_SLEEP 0.01
#define SHARE_OF_IDLE_TIME (1.0 / 32)

void polling_saw(struct polling *polling, int cpu, double time)
{
	while (polling->last_sample.n <= (size_t)cpu)
		(void)ARRAY_ADD(polling->last_sample);
	polling->last_sample.at[cpu] = time;
}

double polling_due(const struct polling *polling, double period, double now)
{
	double idle = now - polling->last_record;
	double due = now + MAX(period, MIN(idle * SHARE_OF_IDLE_TIME, LONGEST_SLEEP));

	ARRAY_EACH(last, polling->last_sample) {
		double next = *last + period + WRITING_SECONDS;

		if (next > now)
			due = MIN(due, next);
	}
	return due;
}
