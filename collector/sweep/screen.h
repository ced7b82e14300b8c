/* Which counters are worth sweeping: those that open, run, and count something on some kernel. */
#pragma once

#include "collector/pmu/group.h"
#include "collector/sweep/counted.h"

/* A zeroed one is empty. */
struct screen {
	struct event_table events;
	struct group_list groups;
	ARRAY(int) anchors;
	size_t listed, opened, responding; /* hardware events */
	int refusal;			   /* why the first of those that did not open did not */
};

/* Lists the events that the options allow and keeps those that open. It runs no kernel. */
void screen_open(struct screen *screen, const struct counted_options *options);

/* Drops the hardware events that stay at zero, then gives the rest denominators and groups. */
void screen_respond(struct screen *screen, bool quick);

void screen_clear(struct screen *screen);
