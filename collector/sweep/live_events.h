/* Which counters are worth sweeping: those that open, run, and count something on some kernel. */
#pragma once

#include "collector/pmu/enumerate.h"
#include "collector/pmu/group.h"
#include "collector/sweep/counted.h"

/* A zeroed one is empty. */
struct live_events {
	struct event_table events;
	struct group_list groups;
	ARRAY(int) anchors;
	enum pmu_knowledge knowledge;
	size_t listed, opened, responding; /* hardware events */
	int refusal;			   /* why the first of those that did not open did not */
};

/* Lists the events that the options allow and keeps those that open. It runs no kernel. */
void live_events_open(struct live_events *live, const struct counted_options *options);

/* Whether the CPU has counters, and no table of their events. */
bool live_events_need_search(const struct live_events *live);

struct search_effort {
	size_t families; /* of each pathology */
	double seconds;	 /* the most on one of them */
};

#define SEARCH_EFFORT ((struct search_effort){ 2, 1.5 })

/* Adds what a search finds. */
void live_events_search(struct live_events *live, const struct counted_options *options,
			struct search_effort effort);
/* Adds what an earlier one found. */
void live_events_recall(struct live_events *live, const struct counted_options *options);

/* Drops the hardware events that stay at zero, then gives the rest denominators and groups. */
void live_events_drop_silent(struct live_events *live, const struct counted_options *options);

void live_events_clear(struct live_events *live);
