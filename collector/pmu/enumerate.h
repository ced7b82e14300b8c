/* Every hardware event that this CPU may have. Whether one opens and counts is found by trial. */
#pragma once

#include "profile/event.h"

/* Adds one descriptor per distinct encoding for the caller's core type: the kernel's generic names,
 * libpfm4's table with variants, sysfs, and bare codes where those two know too little.
 * Their values are per second until pmu_set_denominators(). */
void pmu_enumerate(struct event_table *events, bool uncore);

/* Makes hardware events relative to the table's instruction counter, or else its cycle counter. */
void pmu_set_denominators(struct event_table *events);

/* Plain words for a hardware event of this CPU, as static text; NULL if nobody describes it. */
const char *pmu_describe(const struct event *event);

/* Whether the event is a bare code, which no table describes. */
bool pmu_is_bare(const struct event *event);

/* What `perf stat -e` takes for an event; NULL unless it is an EVENT_COUNTER. The caller g_free()s
 * it. */
char *pmu_selector(const struct event *event);
