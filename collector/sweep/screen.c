#include "collector/sweep/screen.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

#include "base/progress.h"
#include "collector/os/counters.h"
#include "collector/pmu/enumerate.h"
#include "collector/sweep/isolated.h"
#include "collector/sweep/roster.h"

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
static void anchor(struct screen *screen, const struct event *event)
{
	int fd = counter_open(event);

	if (fd >= 0)
		*ARRAY_ADD(screen->anchors) = fd;
}

void screen_open(struct screen *screen, const struct counted_options *options)
{
	struct event_table all = { 0 };

	if (options->sources & SOURCE_PMU)
		pmu_enumerate(&all, options->uncore);
	screen->listed = all.n;
	if (options->sources & SOURCE_OS)
		os_counters_enumerate(&all);
	for (size_t i = 0; i < all.n; i++) {
		const struct event *event = &all.at[i];
		bool hardware = event->source == SOURCE_PMU;
		int err = is_allowed(event, options->access) ? 0 : -EACCES;

		if (!err && event->flags & EVENT_COUNTER) {
			if (!hardware || !screen->opened)
				anchor(screen, event);
			err = group_try(&all, &(struct group){ 1, { i } });
		}
		if (err && hardware && !screen->refusal)
			screen->refusal = err;
		if (err)
			continue;
		event_table_add(&screen->events, event);
		screen->opened += hardware;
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
	const struct screen *silent = context;
	double unit_seconds = variant_time(variant, 0.002).slow_seconds;
	struct brief_run run = { variant, (uint64_t)ceil(RUN_SECONDS / unit_seconds) };

	ARRAY_EACH(group, silent->groups)
		group_count_or_split(&silent->events, group, run_briefly, &run, results);
}

/* Counts the silent events on one kernel, and leaves in `silent` those that still are. */
static void listen_to(struct screen *silent, const struct catalogue_family *family)
{
	double *counts = g_new0(double, silent->events.n);
	struct event_table still = { 0 };

	if (!silent->groups.n)
		groups_pack(&silent->events, &silent->groups);
	isolated_run(family, 0, count_silent, silent, counts, silent->events.n * sizeof(*counts));
	for (size_t i = 0; i < silent->events.n; i++)
		if (!(counts[i] > 0))
			event_table_add(&still, &silent->events.at[i]);
	if (still.n < silent->events.n) {
		screen_clear(silent);
		silent->events = still;
	} else {
		event_table_clear(&still);
	}
	g_free(counts);
}

void screen_respond(struct screen *screen, bool quick)
{
	struct screen silent = { 0 };
	struct event_table kept = { 0 };
	struct roster kernels = { 0 };

	ARRAY_EACH(event, screen->events)
		if (event->source == SOURCE_PMU)
			event_table_add(&silent.events, event);
	if (silent.events.n)
		roster_choose(&kernels, (struct roster_limits){ .faulty = quick ? 1 : 2 });

	struct progress progress = progress_start("Screening events", kernels.n);

	ARRAY_EACH(family, kernels) {
		if (silent.events.n)
			listen_to(&silent, *family);
		progress_step(&progress);
	}
	ARRAY_EACH(event, screen->events)
		if (event_table_find(&silent.events, event->name) == NONE)
			event_table_add(&kept, event);
	screen->responding = screen->opened - silent.events.n;
	event_table_clear(&screen->events);
	screen->events = kept;
	pmu_set_denominators(&screen->events);
	groups_pack(&screen->events, &screen->groups);
	screen_clear(&silent);
	ARRAY_FREE(kernels);
}

void screen_clear(struct screen *screen)
{
	ARRAY_EACH(fd, screen->anchors)
		close(*fd);
	ARRAY_FREE(screen->anchors);
	ARRAY_FREE(screen->groups);
	event_table_clear(&screen->events);
}
