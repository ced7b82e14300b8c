#include "collector/pmu/plan.h"

#include <errno.h>

#include "base/error.h"
#include "collector/pmu/enumerate.h"
#include "collector/pmu/group.h"
#include "collector/pmu/sysfs.h"

enum {
	MOST_GROUPS = 32, /* the bits of event.groups */
	MOST_SELECTED = 40,
	/* Groups take turns of a few milliseconds. With more, a short run shows each too seldom;
	 * with fewer, four counters leave some pathologies without an event. */
	TURNS = 14,
};

static size_t budget_beside_denominator(const struct event_table *events)
{
	static const char *const denominators[] = { "instructions", "cycles", NULL };
	size_t capacity = 0;

	for (size_t d = 0; d < G_N_ELEMENTS(denominators); d++)
		for (size_t i = 0; i < events->n && !capacity; i++)
			if (!g_strcmp0(events->at[i].claim, denominators[d]))
				capacity = group_capacity(events, i);
	return capacity ? MIN(MAX(capacity - 1, 1) * TURNS, MOST_SELECTED) : 0;
}

size_t pmu_budget(void)
{
	struct event_table events = { 0 };

	pmu_enumerate(&events, false);

	size_t budget = budget_beside_denominator(&events);

	event_table_clear(&events);
	return budget;
}

static bool is_usable(const struct event *event)
{
	return event->source == SOURCE_PMU && event->flags & EVENT_COUNTER &&
	       !(event->flags & EVENT_UNCORE);
}

/* Puts the event and its partner, which may be NONE, into group `g` if both fit. */
static bool join(struct event_table *counters, struct group *groups, size_t g, size_t event,
		 size_t partner)
{
	struct group larger = groups[g];

	if ((partner != NONE && !group_try_add(counters, &larger, partner)) ||
	    !group_try_add(counters, &larger, event))
		return false;
	groups[g] = larger;
	for (size_t i = 0; i < larger.n; i++)
		counters->at[larger.events[i]].groups |= 1U << g;
	return true;
}

static void place(struct event_table *counters, struct group *groups, size_t event, size_t partner,
		  bool merge)
{
	uint32_t together = counters->at[event].groups &
			    (partner == NONE ? UINT32_MAX : counters->at[partner].groups);

	/* Once the groups are used up, sharing one is better than not being counted. */
	merge |= groups[MOST_GROUPS - 1].n > 0;
	for (size_t g = 0; g < MOST_GROUPS && !together; g++) {
		bool empty = !groups[g].n;

		if ((empty || merge) && (join(counters, groups, g, event, partner) || empty))
			return;
	}
}

static void drop_unplaced(struct event_table *counters)
{
	struct event_table kept = { 0 };

	ARRAY_EACH(event, *counters) {
		size_t below = event_table_find(counters, event->denominator);

		if (event->groups && (below == NONE || counters->at[below].groups))
			event_table_add(&kept, event);
	}
	event_table_clear(counters);
	*counters = kept;
}

static bool is_denominator(const struct event_table *counters, const struct event *event)
{
	ARRAY_EACH(other, *counters)
		if (!g_strcmp0(other->denominator, event->name))
			return true;
	return false;
}

void pmu_regroup(struct event_table *counters, const struct plan_options *options)
{
	struct group groups[MOST_GROUPS] = { 0 };
	size_t room = budget_beside_denominator(counters);

	ARRAY_EACH(event, *counters)
		event->groups = 0;
	/* Denominators go first: without them the rest are of no use. */
	for (int denominators = 1; denominators >= 0; denominators--)
		for (size_t i = 0; i < counters->n; i++) {
			const struct event *event = &counters->at[i];
			size_t below = event_table_find(counters, event->denominator);

			if (!is_usable(event) || is_denominator(counters, event) != denominators ||
			    (!denominators && !room))
				continue;
			if (options->no_group)
				place(counters, groups, i, NONE, false);
			else if (below != NONE || !denominators)
				place(counters, groups, i, below, !options->no_merge);
			room -= !denominators && event->groups;
		}
	drop_unplaced(counters);
}

int pmu_plan(struct event_table *counters, const struct plan_options *options)
{
	ARRAY_EACH(event, *counters)
		if (event->denominator && event_table_find(counters, event->denominator) == NONE)
			return error_set(-EINVAL, "%s was selected without its denominator %s",
					 event->name, event->denominator);
	pmu_regroup(counters, options);
	return 0;
}

double pmu_rotation_seconds(const struct event_table *counters)
{
	const struct pmu_device *core = pmu_core();
	uint32_t groups = 0;

	for (size_t i = 0; counters && i < counters->n; i++)
		groups |= counters->at[i].groups;
	if (!core || !groups)
		return 0;

	g_autofree char *text =
		sysfs_read("bus/event_source/devices/%s/perf_event_mux_interval_ms", core->name);

	return __builtin_popcount(groups) * (text ? g_ascii_strtod(text, NULL) : 1) / 1000;
}
