#include "workflow/events.h"

#include <string.h>
#include <unistd.h>

#include "collector/host.h"
#include "collector/os/counters.h"
#include "collector/pmu/enumerate.h"
#include "collector/pmu/group.h"
#include "db/store.h"
#include "workflow/home.h"

static bool matches(const struct event *event, const char *word)
{
	g_autofree char *name = g_ascii_strdown(event->name, -1);
	g_autofree char *wanted = g_ascii_strdown(word ? word : "", -1);

	return strstr(name, wanted);
}

static void try_each(struct offered_source *offered, const char *word, enum pmu_knowledge knowledge)
{
	int anchor = -1; /* while one is open, the kernel need not set the PMU up for each */

	for (size_t i = 0; i < offered->table.n; i++) {
		struct event *event = &offered->table.at[i];
		int err = 0;

		if (!matches(event, word))
			continue;
		if (event->flags & EVENT_COUNTER) {
			anchor = anchor < 0 ? counter_open(event) : anchor;
			err = group_try(&offered->table, &(struct group){ 1, { i } });
		}
		if (!err)
			counter_try_sampling(event, knowledge != PMU_KNOWN);
		*ARRAY_ADD(offered->events) =
			(struct offered_event){ event, pmu_selector(event),
						err ? counter_refusal(err) : NULL };
	}
	if (anchor >= 0)
		close(anchor);
}

/* Returns whether a sweep of this CPU is stored with any that a search found. */
static bool add_searched(struct event_table *events)
{
	g_autofree char *path = home_path(HOME_DATABASE);
	struct event_table stored = { 0 };
	struct store *store = NULL;
	struct cpu cpu;
	size_t before = events->n;

	host_cpu(&cpu);
	if (!store_open(&store, path, STORE_READ) && !store_events(store, cpu.id, &stored))
		pmu_add_stored(events, &stored);
	store_close(store);
	event_table_clear(&stored);
	return events->n > before;
}

void events_try(const struct events_request *request, struct event_offer *offer)
{
	for (size_t type = 0; type < host_core_types() && request->sources & SOURCE_PMU; type++) {
		if (host_pin_core_type(type))
			continue;

		struct offered_source *hardware = ARRAY_ADD(*offer);

		hardware->source = SOURCE_PMU;
		hardware->core_type = host_core_type_name(type);

		enum pmu_knowledge knowledge = pmu_enumerate(&hardware->table, request->uncore);

		hardware->unsearched =
			knowledge == PMU_TO_SEARCH && !add_searched(&hardware->table);
		try_each(hardware, request->word, knowledge);
	}
	if (request->sources & SOURCE_OS) {
		struct offered_source *system = ARRAY_ADD(*offer);

		system->source = SOURCE_OS;
		os_counters_enumerate(&system->table);
		try_each(system, request->word, PMU_KNOWN);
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
