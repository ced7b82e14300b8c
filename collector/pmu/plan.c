#include "collector/pmu/plan.h"

#include <errno.h>

#include "base/error.h"
#include "collector/pmu/enumerate.h"
#include "collector/pmu/sampling.h"
#include "collector/pmu/sysfs.h"

enum {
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
	       !(event->flags & (EVENT_UNCORE | EVENT_UNSAMPLED));
}

static bool has_member(const struct group *group, size_t event)
{
	for (size_t i = 0; i < group->n; i++)
		if (group->events[i] == event)
			return true;
	return false;
}

/* Adds the newcomers if they all fit; if `choosy`, only if nobody's samples become less precise. */
static bool join(struct event_table *counters, struct sampled_group *group,
		 const struct sampled_group *newcomers, bool choosy)
{
	struct group members = group->members;
	struct sampled_group larger;
	unsigned precision = sampling_precision(group);

	for (size_t i = 0; i < newcomers->members.n; i++) {
		if (has_member(&members, newcomers->members.events[i]))
			continue;
		if (members.n == GROUP_MOST)
			return false;
		members.events[members.n++] = newcomers->members.events[i];
		precision += newcomers->precisions[i];
	}
	if (sampling_fit(counters, &members, &larger) ||
	    (choosy && sampling_precision(&larger) < precision))
		return false;
	*group = larger;
	return true;
}

/* Puts events that belong together into one group, unless they are in one already. */
static void place(struct event_table *counters, struct sampled_group *groups,
		  const struct group *together, bool merge)
{
	struct sampled_group alone;
	uint32_t shared = UINT32_MAX;

	for (size_t i = 0; i < together->n; i++)
		shared &= counters->at[together->events[i]].groups;
	if (shared || sampling_fit(counters, together, &alone))
		return;

	/* Once the groups are used up, sharing one in any way is better than not being counted. */
	bool used_up = groups[PLANNED_GROUPS - 1].members.n > 0;

	for (size_t g = 0; g < PLANNED_GROUPS; g++)
		if ((merge || used_up || !groups[g].members.n) &&
		    join(counters, &groups[g], &alone, !used_up)) {
			for (size_t i = 0; i < together->n; i++)
				counters->at[together->events[i]].groups |= 1U << g;
			return;
		}
}

/* The event, after its denominator and with its partner. */
static struct group company_of(const struct event_table *counters, size_t event)
{
	const size_t all[] = { event_table_find(counters, counters->at[event].denominator), event,
			       event_table_find(counters, counters->at[event].partner) };
	struct group company = { 0 };

	for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
		if (all[i] != NONE && is_usable(&counters->at[all[i]]))
			company.events[company.n++] = all[i];
	return company;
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

void pmu_regroup(struct event_table *counters, const struct plan_options *options)
{
	struct sampled_group groups[PLANNED_GROUPS] = { 0 };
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

			struct group company = options->no_group ? (struct group){ 1, { i } }
								 : company_of(counters, i);

			if (options->no_group || below != NONE || !denominators)
				place(counters, groups, &company,
				      !options->no_group && !options->no_merge);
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

size_t pmu_group_count(const struct event_table *counters)
{
	uint32_t groups = 0;

	for (size_t i = 0; counters && i < counters->n; i++)
		groups |= counters->at[i].groups;
	return (size_t)__builtin_popcount(groups);
}

double pmu_rotation_seconds(const struct event_table *counters)
{
	const struct pmu_device *core = pmu_core();
	size_t groups = pmu_group_count(counters);

	if (!core || !groups)
		return 0;

	g_autofree char *text =
		sysfs_read("bus/event_source/devices/%s/perf_event_mux_interval_ms", core->name);

	return (double)groups * (text ? g_ascii_strtod(text, NULL) : 1) / 1000;
}
