/* How a model's planned groups open on this machine, today. */
#pragma once

#include "collector/pmu/sampling.h"

/* One copy of an event in one group. */
struct layout_counter {
	size_t event;
	size_t below; /* the counter of its denominator in the same group, or NONE */
	bool divides; /* it is a denominator */
};

struct layout_group {
	struct sampled_group sampled;
	size_t leader; /* its first counter */
};

struct layout {
	const struct event_table *events;
	ARRAY(struct layout_group) groups;
	ARRAY(struct layout_counter) counters; /* the groups' members, one group after another */
	int *refusals;			       /* per event: why it is in no group, or 0 */
	size_t largest_group;
	/* Of AMD's instruction-based sampling, which tells what an instruction accesses where no
	 * counter is precise. Its period is 0 if it does not open on a thread. */
	struct perf_event_attr tagged_ops;
	int held; /* without an open event, Intel's driver frees its buffers after each trial */
};

void layout_init(struct layout *layout, const struct event_table *events);
void layout_clear(struct layout *layout);
