/* Every hardware event that this CPU may have. Whether one opens and counts is found by trial. */
#pragma once

#include "profile/event.h"

enum pmu_knowledge {
	PMU_KNOWN,     /* to libpfm4; or there is no PMU */
	PMU_LISTED,    /* in full by sysfs, or by Arm's bare codes */
	PMU_TO_SEARCH, /* see search.h */
};

/* Adds one descriptor per distinct encoding for the caller's core type: the kernel's generic names,
 * libpfm4's table with variants or else perf's, sysfs, and on Arm bare codes where those know too
 * little. Their values are per second until pmu_set_denominators(). */
enum pmu_knowledge pmu_enumerate(struct event_table *events, bool uncore);

/* For PMU_TO_SEARCH: adds the core's other events of a stored sweep, which a search has found. */
void pmu_add_stored(struct event_table *events, const struct event_table *stored);

/* Makes hardware events relative to the table's instruction counter, or else its cycle counter. */
void pmu_set_denominators(struct event_table *events);

/* Plain words for a hardware event of this CPU, as static text; NULL if nobody describes it. */
const char *pmu_describe(const struct event *event);

/* Whether the event is a bare code, which no table describes. */
bool pmu_is_bare(const struct event *event);

/* What `perf stat -e` takes for an event; NULL unless it is an EVENT_COUNTER. The caller g_free()s
 * it. */
char *pmu_selector(const struct event *event);
