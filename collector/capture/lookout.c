#include "collector/capture/lookout.h"

/* From a sample's time stamp until its record can be read. */
#define WRITING_SECONDS 10e-6
#define LONGEST_SLEEP 0.01
#define SHARE_OF_IDLE_TIME (1.0 / 32)

void lookout_saw(struct lookout *lookout, int cpu, double time)
{
	while (lookout->last_sample.n <= (size_t)cpu)
		(void)ARRAY_ADD(lookout->last_sample);
	lookout->last_sample.at[cpu] = time;
}

double lookout_due(const struct lookout *lookout, double period, double now)
{
	double idle = now - lookout->last_record;
	double due = now + MAX(period, MIN(idle * SHARE_OF_IDLE_TIME, LONGEST_SLEEP));

	ARRAY_EACH(last, lookout->last_sample) {
		double next = *last + period + WRITING_SECONDS;

		if (next > now)
			due = MIN(due, next);
	}
	return due;
}
