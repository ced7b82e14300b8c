#include "collector/known_events.h"

#include "collector/os/events.h"
#include "collector/pmu/enumerate.h"
#include "collector/probe/counts/marks.h"
#include "collector/services.h"

void known_events_add(struct event_table *table)
{
	size_t os[OS_EVENTS];
	struct probe_events probe;
	struct service_events services;

	os_events_add(os, table);
	probe_events_add(&probe, table);
	service_events_add(&services, table);
}

void events_describe(struct event_table *table, unsigned sources)
{
	struct event_table known = { 0 };

	known_events_add(&known);
	ARRAY_EACH(event, *table) {
		size_t index = event_table_find(&known, event->name);

		if (index != NONE)
			event->description = known.at[index].description;
		else if (event->source & sources & SOURCE_PMU)
			event->description = pmu_describe(event);
	}
	event_table_clear(&known);
}
