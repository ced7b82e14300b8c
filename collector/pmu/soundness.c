#include "collector/pmu/soundness.h"

#include <math.h>

#include "collector/pmu/periods.h"

#define LEAST_SECONDS 1e-4 /* a shorter turn is timed too roughly */
#define SURE_ROTATIONS 2.0
#define SURE_COUNT 50.0
#define SURE_SAMPLES 40.0
#define SAMPLES_OFF_BY 8.0
#define DENOMINATOR_LEAST_RATE 1e6
/* No core does anything this often, though some events add up what is under way in each cycle. */
#define UNREAL_RATE 1e11
#define BEYOND_TRAINING 100.0

void counter_history_add(struct counter_history *history, double count, double seconds,
			 double period, bool whole)
{
	history->top_rate = fmax(history->top_rate, count / fmax(seconds, LEAST_SECONDS));
	if (!whole)
		return;
	history->count += count;
	history->seconds += seconds;
	history->due_samples += count / period;
}

const char *counter_flaw(const struct event *event, bool is_denominator,
			 const struct counter_history *history, double rotations)
{
	double least_rate = fmax(event->least_rate, is_denominator ? DENOMINATOR_LEAST_RATE : 0);

	if (history->top_rate > fmax(UNREAL_RATE, BEYOND_TRAINING * periods_most_rate(event)) ||
	    history->samples > SAMPLES_OFF_BY * history->due_samples + SURE_SAMPLES)
		return "gave counts that cannot be true, as some hypervisors do";
	if (rotations <= 0)
		return NULL;
	if (history->seconds <= 0)
		return rotations < SURE_ROTATIONS
			       ? "had no turn in so short a run"
			       : "never ran, as when another tool holds the counters";
	if (history->count <= 0 && least_rate * history->seconds >= SURE_COUNT)
		return "stayed at 0, as when a hypervisor filters events";
	if (history->due_samples > SAMPLES_OFF_BY * history->samples + SURE_SAMPLES)
		return "counted but gave next to no samples, as when a hypervisor holds back interrupts";
	return NULL;
}
