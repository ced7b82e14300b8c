#include "workflow/events.h"

#include <string.h>

#include "collector/host.h"
#include "collector/os/counters.h"
#include "collector/pmu/enumerate.h"
#include "collector/pmu/group.h"

static bool matches(const struct event *event, const char *word)
{
	g_autofree char *name = g_ascii_strdown(event->name, -1);
	g_autofree char *wanted = g_ascii_strdown(word ? word : "", -1);

	return strstr(name, wanted);
}

static void try_each(struct offered_source *offered, const char *word)
{
	for (size_t i = 0; i < offered->table.n; i++) {
		const struct event *event = &offered->table.at[i];

		if (!matches(event, word))
			continue;

		int err = event->flags & EVENT_COUNTER
				  ? group_try(&offered->table, &(struct group){ 1, { i } })
				  : 0;

		*ARRAY_ADD(offered->events) =
			(struct offered_event){ event, pmu_selector(event),
						err ? counter_refusal(err) : NULL };
	}
}

void events_try(const struct events_request *request, struct event_offer *offer)
{
	for (size_t type = 0; type < host_core_types() && request->sources & SOURCE_PMU; type++) {
		if (host_pin_core_type(type))
			continue;

		struct offered_source *hardware = ARRAY_ADD(*offer);

		hardware->source = SOURCE_PMU;
		hardware->core_type = host_core_type_name(type);
		pmu_enumerate(&hardware->table, request->uncore);
		try_each(hardware, request->word);
	}
	if (request->sources & SOURCE_OS) {
		struct offered_source *system = ARRAY_ADD(*offer);

		system->source = SOURCE_OS;
		os_counters_enumerate(&system->table);
		try_each(system, request->word);
	}
	if (request->sources & SOURCE_PROBE && !request->word)
		ARRAY_ADD(*offer)->source = SOURCE_PROBE;
}

void event_offer_clear(struct event_offer *offer)
{
	ARRAY_EACH(offered, *offer) {
		ARRAY_EACH(entry, offered->events)
			g_free(entry->selector);
		ARRAY_FREE(offered->events);
		event_table_clear(&offered->table);
	}
	ARRAY_FREE(*offer);
}
