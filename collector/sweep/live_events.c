#include "collector/sweep/live_events.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

#include "collector/os/counters.h"
#include "collector/pmu/enumerate.h"
#include "collector/sweep/families.h"
#include "collector/workload/runner.h"

#define RUN_SECONDS 0.0002

struct brief_run {
	struct variant *variant;
	uint64_t n;
};

static bool is_allowed(const struct event *event, enum access access)
{
	if (!(event->flags & EVENT_COUNTER))
		return true;
	return access >= (event->flags & EVENT_NEEDS_KERNEL ? ACCESS_KERNEL : ACCESS_USER);
}

/* Opening the first event of a kind and closing the last are slow: the kernel patches its own code
 * or reserves the PMU. One that stays open, stopped, spares every later one that cost. */
static void anchor(struct live_events *live, const struct event *event)
{
	int fd = counter_open(event);

	if (fd >= 0)
		*ARRAY_ADD(live->anchors) = fd;
}

void live_events_open(struct live_events *live, const struct counted_options *options)
{
	struct event_table all = { 0 };

	if (options->sources & SOURCE_PMU)
		pmu_enumerate(&all, options->uncore);
	live->listed = all.n;
	if (options->sources & SOURCE_OS)
		os_counters_enumerate(&all);
	for (size_t i = 0; i < all.n; i++) {
		struct event *event = &all.at[i];
		bool hardware = event->source == SOURCE_PMU;
		int err = is_allowed(event, options->access) ? 0 : -EACCES;

		if (!err && event->flags & EVENT_COUNTER) {
			if (!hardware || !live->opened)
				anchor(live, event);
			err = group_try(&all, &(struct group){ 1, { i } });
		}
		if (err && hardware && !live->refusal)
			live->refusal = err;
		if (err)
			continue;
		counter_try_sampling(event, false);
		event_table_add(&live->events, event);
		live->opened += hardware;
	}
	event_table_clear(&all);
}

static void run_briefly(void *context)
{
	const struct brief_run *run = context;

	variant_run(run->variant, ROLE_FAULT, run->n);
}

static void count_silent(struct variant *variant, void *context, void *results)
{
	const struct live_events *silent = context;
	double unit_seconds = variant_time(variant, 0.002).slow_seconds;
	struct brief_run run = { variant, (uint64_t)ceil(RUN_SECONDS / unit_seconds) };

	ARRAY_EACH(group, silent->groups)
		group_count_or_split(&silent->events, group, run_briefly, &run, results);
}

/* Counts the silent events on one kernel, and leaves in `silent` those that still are. */
static void listen_to(struct live_events *silent, const struct catalogue_family *family,
		      double patience)
{
	double *counts = g_new0(double, silent->events.n);
	struct event_table still = { 0 };

	if (!silent->groups.n)
		groups_pack(&silent->events, &silent->groups);
	/* A kernel that fails here fails in the sweep too, which says so. */
	workload_run_kernel(&(struct workload){ family, 0, silent->events.n * sizeof(*counts),
						.patience = patience },
			    count_silent, silent, counts);
	for (size_t i = 0; i < silent->events.n; i++)
		if (!(counts[i] > 0))
			event_table_add(&still, &silent->events.at[i]);
	if (still.n < silent->events.n) {
		live_events_clear(silent);
		silent->events = still;
	} else {
		event_table_clear(&still);
	}
	g_free(counts);
}

void live_events_drop_silent(struct live_events *live, const struct counted_options *options)
{
	struct live_events silent = { 0 };
	struct event_table kept = { 0 };
	struct family_list kernels = { 0 };

	ARRAY_EACH(event, live->events)
		if (event->source == SOURCE_PMU)
			event_table_add(&silent.events, event);
	if (silent.events.n)
		families_choose(&kernels,
				(struct family_limits){ .faulty = options->quick ? 1 : 2 });
	for (size_t i = 0; i <= kernels.n; i++) {
		listener_progress(options->listener, "Trying events", i, kernels.n);
		if (i < kernels.n && silent.events.n)
			listen_to(&silent, kernels.at[i], options->patience);
	}
	ARRAY_EACH(event, live->events)
		if (event_table_find(&silent.events, event->name) == NONE)
			event_table_add(&kept, event);
	live->responding = live->opened - silent.events.n;
	event_table_clear(&live->events);
	live->events = kept;
	pmu_set_denominators(&live->events);
	groups_pack(&live->events, &live->groups);
	live_events_clear(&silent);
	ARRAY_FREE(kernels);
}

void live_events_clear(struct live_events *live)
{
	ARRAY_EACH(fd, live->anchors)
		close(*fd);
	ARRAY_FREE(live->anchors);
	ARRAY_FREE(live->groups);
	event_table_clear(&live->events);
}
