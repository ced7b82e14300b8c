/* Which counters are worth sweeping: those that open, run, and count something on some kernel. */
#pragma once

#include "collector/pmu/group.h"
#include "collector/sweep/counted.h"

/* A zeroed one is empty. */
struct live_events {
	struct event_table events;
	struct group_list groups;
	ARRAY(int) anchors;
	size_t listed, opened, responding; /* hardware events */
	int refusal;			   /* why the first of those that did not open did not */
};

/* Lists the events that the options allow and keeps those that open. It runs no kernel. */
void live_events_open(struct live_events *live, const struct counted_options *options);

/* Drops the hardware events that stay at zero, then gives the rest denominators and groups. */
void live_events_drop_silent(struct live_events *live, const struct counted_options *options);

void live_events_clear(struct live_events *live);
