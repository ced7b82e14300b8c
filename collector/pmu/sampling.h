/* Groups of counters that sample on overflow, and finding out by trial which ones can. */
#pragma once

#include "collector/pmu/group.h"

enum {
	PLANNED_GROUPS = 32, /* the bits of event.groups */
};

/* A sample has no registers and no stack: its callers come from the clock's samples. */
struct overflow_record {
	struct perf_event_header header;
	uint64_t id, ip, address;
};

struct sampled_group {
	struct group members;
	unsigned precisions[GROUP_MOST];
};

/* Completes an encoding for sampling on one thread, whose new threads do not inherit it. */
void sampling_complete(struct perf_event_attr *attr, uint64_t period);

/* Opens the group on a thread, stopped, with a descriptor and a period for each member. Returns 0,
 * or a negative errno with nothing left open. */
int sampling_open(const struct event_table *events, const struct sampled_group *group,
		  const uint64_t *periods, pid_t tid, int *fds);

/* Makes a group of these members, each as precise as it can be beside the others. Returns 0, or
 * why they do not open and run together. */
int sampling_fit(const struct event_table *events, const struct group *members,
		 struct sampled_group *group);

/* The sum of the members' precisions. */
unsigned sampling_precision(const struct sampled_group *group);

/* Whether another event of the table is divided by it. */
bool is_denominator(const struct event_table *events, const struct event *event);
