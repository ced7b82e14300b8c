/* Events for the time under each kind of runtime service. They are read from the sites' backtraces
 * after the run, and so cost nothing per sample. */
#pragma once

#include "collector/service_table.h"
#include "collector/tally.h"

/* Where they are in a recording's table. When sscanf() runs strlen(), the innermost service is a
 * scan, and the outermost a conversion. */
struct service_events {
	size_t innermost[SERVICE_COUNT], outermost[SERVICE_COUNT];
	size_t kernel[SERVICE_COUNT]; /* NONE for most */
	size_t accessors, generated;
};

void service_events_add(struct service_events *indexes, struct event_table *table);

/* Call it after symbols_finish(). */
void services_count(const struct service_events *events, struct tally *tally,
		    struct symbols *symbols);
