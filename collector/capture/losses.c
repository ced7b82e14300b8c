#include "collector/capture/losses.h"

#include <glib.h>

#define BACK_OFF_SECONDS 0.05
#define NOTED_SECONDS 0.05
#define NOTED_SHARE 0.05

static const char *const texts[LOSS_CAUSES] = {
	[LOSS_OVERFLOW] =
		"samples were lost while advise was stopped or could not keep up; leave it some CPU time",
	[LOSS_THROTTLED] = "the kernel held samples back; raise kernel.perf_event_max_sample_rate",
	[LOSS_NEW_CPU] = "samples were lost on a CPU that came online during the run; run it again",
	[LOSS_NO_CLOCK] =
		"some threads were sampled late or not at all, as so many were at work; raise `ulimit -l`, or use fewer threads",
};

void losses_add(struct losses *losses, enum loss_cause cause, double seconds, double now)
{
	losses->seconds[cause] += MAX(seconds, 0);
	if (cause != LOSS_NO_CLOCK) /* which each thread keeps for itself */
		losses->latest = now;
}

size_t losses_back_off(struct losses *losses, size_t step)
{
	double overflow = losses->seconds[LOSS_OVERFLOW];

	losses->overflows += overflow > losses->overflow_seen;
	losses->overflow_seen = overflow;
	if (losses->overflows > 1 && overflow > losses->overflow_answered + BACK_OFF_SECONDS) {
		losses->overflows = 0;
		losses->overflow_answered = overflow;
		return step + 1;
	}
	/* The kernel's limit is at least a sample a tick, which the second step hardly exceeds. */
	return losses->seconds[LOSS_THROTTLED] > 0 ? MAX(step, 1) : step;
}

const char *losses_explain(const struct losses *losses, enum loss_cause cause, double cpu_seconds)
{
	return losses->seconds[cause] > MAX(NOTED_SECONDS, NOTED_SHARE * cpu_seconds) ? texts[cause]
										      : NULL;
}
