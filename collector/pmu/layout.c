#include "collector/pmu/layout.h"

#include <unistd.h>

#include "collector/perf_open.h"
#include "collector/pmu/sysfs.h"

#define TAGGED_OP_PERIOD (1 << 23) /* cycles; the driver wants a multiple of 16 */

static void add_group(struct layout *layout, const struct sampled_group *group)
{
	const struct event_table *events = layout->events;
	const struct group *members = &group->members;
	size_t first = layout->counters.n;

	*ARRAY_ADD(layout->groups) = (struct layout_group){ *group, first };
	layout->largest_group = MAX(layout->largest_group, members->n);
	for (size_t i = 0; i < members->n; i++) {
		const struct event *event = &events->at[members->events[i]];
		struct layout_counter counter = { members->events[i], NONE,
						  is_denominator(events, event) };

		/* A denominator is scaled by time alone: the others lean on its copies. */
		for (size_t other = 0; other < members->n && !counter.divides; other++)
			if (!g_strcmp0(events->at[members->events[other]].name, event->denominator))
				counter.below = first + other;
		*ARRAY_ADD(layout->counters) = counter;
	}
}

/* A model may have been planned with more counters than are free now, or on a machine with more
 * events. Each member then starts a group with its denominator, or joins the one before. */
static void add_in_parts(struct layout *layout, const struct group *planned)
{
	const struct event_table *events = layout->events;
	struct sampled_group part = { 0 }, larger;

	for (size_t i = 0; i < planned->n; i++) {
		size_t event = planned->events[i];
		size_t below = event_table_find(events, events->at[event].denominator);
		struct group members = part.members;

		members.events[members.n++] = event;
		if (!sampling_fit(events, &members, &larger)) {
			part = larger;
			continue;
		}
		if (below == NONE ||
		    sampling_fit(events, &(struct group){ 2, { below, event } }, &larger))
			layout->refusals[event] =
				sampling_fit(events, &(struct group){ 1, { event } }, &larger);
		if (layout->refusals[event])
			continue;
		if (part.members.n)
			add_group(layout, &part);
		part = larger;
	}
	if (part.members.n)
		add_group(layout, &part);
}

static void add_planned(struct layout *layout, unsigned number)
{
	const struct event_table *events = layout->events;
	struct group planned = { 0 };
	struct sampled_group group;

	for (int denominators = 1; denominators >= 0; denominators--)
		for (size_t i = 0; i < events->n && planned.n < GROUP_MOST; i++)
			if (events->at[i].source == SOURCE_PMU &&
			    events->at[i].groups >> number & 1 &&
			    is_denominator(events, &events->at[i]) == denominators)
				planned.events[planned.n++] = i;
	if (!planned.n)
		return;
	if (layout->held < 0)
		layout->held = counter_open(&events->at[planned.events[0]]);
	if (sampling_fit(events, &planned, &group))
		add_in_parts(layout, &planned);
	else
		add_group(layout, &group);
}

/* It needs Linux 6.2, and the right to sample the kernel. */
static void try_tagged_ops(struct layout *layout)
{
	const struct pmu_device *device = pmu_device_find("ibs_op");

	if (!device)
		return;

	struct perf_event_attr attr = { .type = device->type, .disabled = 1 };

	sampling_complete(&attr, TAGGED_OP_PERIOD);

	int fd = perf_open(&attr, 0, -1, -1);

	if (fd < 0)
		return;
	close(fd);
	layout->tagged_ops = attr;
}

void layout_init(struct layout *layout, const struct event_table *events)
{
	*layout = (struct layout){ events, .refusals = g_new0(int, events->n + 1), .held = -1 };
	for (unsigned number = 0; number < PLANNED_GROUPS; number++)
		add_planned(layout, number);
	try_tagged_ops(layout);
}

void layout_clear(struct layout *layout)
{
	if (layout->held >= 0)
		close(layout->held);
	ARRAY_FREE(layout->groups);
	ARRAY_FREE(layout->counters);
	g_free(layout->refusals);
}
