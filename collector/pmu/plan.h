/* Fits the counters that a model wants into one run of a program. */
#pragma once

#include "profile/event.h"

struct plan_options {
	bool no_group; /* each counter runs alone, apart from its denominator */
	bool no_merge; /* each ratio has a group of its own */
};

/* How many hardware events to select, besides their denominators. 0 if none can be counted. */
size_t pmu_budget(void);

/* `counters` holds the selected events, the most wanted first, and their denominators. Removes
 * those that cannot be sampled here or do not fit, and sets the
 * others' `groups`. Returns 0, with a table that may be empty, or a negative errno. */
int pmu_plan(struct event_table *counters, const struct plan_options *options);

/* The same without the check of denominators: groups a model's counters anew, for other options. */
void pmu_regroup(struct event_table *counters, const struct plan_options *options);

/* How many groups are planned. Accepts NULL. */
size_t pmu_group_count(const struct event_table *counters);

/* How long a thread must run for each of the planned groups to have had a turn. Accepts NULL. */
double pmu_rotation_seconds(const struct event_table *counters);
