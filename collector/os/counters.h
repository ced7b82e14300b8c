/* What the operating system can count around a run in this process. */
#pragma once

#include "profile/event.h"

/* Adds software events and the tracepoints that are visible, as EVENT_COUNTER descriptors which may
 * not open, and the usage counts, which need no permission. */
void os_counters_enumerate(struct event_table *events);

/* Runs `work`, and writes the elements of `counts` that belong to the table's usage counts. */
void os_counters_count_usage(const struct event_table *events, void (*work)(void *), void *context,
			     double *counts);
