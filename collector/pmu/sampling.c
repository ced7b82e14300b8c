#include "collector/pmu/sampling.h"

#include "collector/pmu/group.h"

enum {
	/* Level 3 only removes a bias between instructions, and few counters have it. */
	NO_SKID = 2,
};

int sampling_attr(const struct event *event, struct perf_event_attr *attr)
{
	int err = counter_attr(event, attr);

	attr->precise_ip = event->flags & EVENT_PRECISE ? NO_SKID : 0;
	return err;
}

bool sampling_step_down(struct perf_event_attr *attrs, size_t n)
{
	bool changed = false;

	for (size_t i = 0; i < n; i++)
		if (attrs[i].precise_ip) {
			attrs[i].precise_ip--;
			changed = true;
		}
	return changed;
}
