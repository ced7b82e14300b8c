/* What the simulated driver accepts, schedules and counts. */
#include <errno.h>

#include "tests/simulator/internal.h"

enum {
	BEST_PRECISION = 1,
	CONSTRAINED_COUNTERS = 2,
};

static bool group_has_room(size_t leader, const struct hidden_event *event)
{
	size_t constrained = event->constrained;

	ARRAY_EACH(counter, counters)
		constrained += counter->fd >= 0 && counter->leader == leader &&
			       counter->event->constrained;
	return group_size(leader) < simulator.config.counters &&
	       constrained <= CONSTRAINED_COUNTERS;
}

int rules_admit(struct counter *counter)
{
	static const struct hidden_event undefined = { .kind = HIDDEN_DEAD };
	const struct perf_event_attr *attr = &counter->attr;

	counter->event = hidden_find(attr->type, attr->config);
	if (!counter->event && attr->type != SIMULATED_TYPE)
		return -ENOENT;
	if (!counter->event)
		counter->event = &undefined;
	if (attr->precise_ip > (simulator.config.tagged_ops ? 0 : BEST_PRECISION))
		return -EOPNOTSUPP;
	return group_has_room(counter->leader, counter->event) ? 0 : -EINVAL;
}

bool rules_fit(const size_t *leaders, size_t n)
{
	size_t used = simulator.config.watchdog;

	for (size_t i = 0; i < n; i++)
		used += group_size(leaders[i]);
	return used <= simulator.config.counters;
}

double rules_count(const struct counter *counter, const struct activity *activity,
		   const double *operations)
{
	return hidden_count(counter->event, activity, operations);
}
