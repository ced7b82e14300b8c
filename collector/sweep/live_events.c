#include "collector/sweep/live_events.h"

#include <errno.h>
#include <unistd.h>

#include "collector/os/counters.h"
#include "collector/pmu/search.h"
#include "collector/sweep/brief.h"
#include "collector/sweep/families.h"
#include "collector/workload/runner.h"

#define RUN_SECONDS 0.0002
#define SEARCH_RUN_SECONDS 0.00005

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

/* Adds those of the table, from `first` on, that open. */
static void admit(struct live_events *live, struct event_table *all, size_t first,
		  enum access access)
{
	for (size_t i = first; i < all->n; i++) {
		struct event *event = &all->at[i];
		bool hardware = event->source == SOURCE_PMU;
		int err = is_allowed(event, access) ? 0 : -EACCES;

		live->listed += hardware;
		if (!err && event->flags & EVENT_COUNTER) {
			if (!hardware || !live->opened)
				anchor(live, event);
			err = group_try(all, &(struct group){ 1, { i } });
		}
		if (err && hardware && !live->refusal)
			live->refusal = err;
		if (err)
			continue;
		counter_try_sampling(event, live->knowledge != PMU_KNOWN);
		event_table_add(&live->events, event);
		live->opened += hardware;
	}
}

void live_events_open(struct live_events *live, const struct counted_options *options)
{
	struct event_table all = { 0 };

	if (options->sources & SOURCE_PMU)
		live->knowledge = pmu_enumerate(&all, options->uncore);
	if (options->sources & SOURCE_OS)
		os_counters_enumerate(&all);
	admit(live, &all, 0, options->access);
	event_table_clear(&all);
}

bool live_events_need_search(const struct live_events *live)
{
	return live->opened && live->knowledge == PMU_TO_SEARCH;
}

/* `search` is NULL for the stored events. */
static void admit_found(struct live_events *live, const struct counted_options *options,
			const struct search *search)
{
	struct event_table all = { 0 };

	ARRAY_EACH(event, live->events)
		event_table_add(&all, event);
	if (search)
		search_list(search, &all);
	else
		pmu_add_stored(&all, options->stored);
	admit(live, &all, live->events.n, options->access);
	event_table_clear(&all);
}

static void search_variant(struct variant *variant, void *effort, void *search)
{
	struct brief_run run = brief_run_of(variant, SEARCH_RUN_SECONDS);

	search_on_kernel(search, brief_run_work, &run, ((struct search_effort *)effort)->seconds);
}

void live_events_search(struct live_events *live, const struct counted_options *options,
			struct search_effort effort)
{
	g_autofree struct search *search = search_new(&live->events);
	struct family_list kernels = { 0 };

	families_choose(&kernels, (struct family_limits){ .faulty = effort.families });
	for (size_t i = 0; i <= kernels.n; i++) {
		listener_progress(options->listener, "Searching for events", i, kernels.n);
		/* A kernel that fails here fails in the sweep too, which says so. */
		if (i < kernels.n)
			workload_run_kernel(&(struct workload){ kernels.at[i], 0, sizeof(*search),
								.patience = options->patience },
					    search_variant, &effort, search);
	}
	admit_found(live, options, search);
	ARRAY_FREE(kernels);
}

void live_events_recall(struct live_events *live, const struct counted_options *options)
{
	admit_found(live, options, NULL);
}

static void count_silent(struct variant *variant, void *context, void *results)
{
	const struct live_events *silent = context;
	struct brief_run run = brief_run_of(variant, RUN_SECONDS);

	ARRAY_EACH(group, silent->groups)
		group_count_or_split(&silent->events, group, brief_run_work, &run, results);
}

/* Counts the silent events on one kernel, and leaves in `silent` those that still are. */
static void listen_to(struct live_events *silent, const struct catalogue_family *family,
		      double patience)
{
	double *counts = g_new0(double, silent->events.n);
	struct event_table still = { 0 };

	if (!silent->groups.n)
		groups_pack(&silent->events, &silent->groups);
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
	/* What a search found on some kernel must meet that kernel again. */
	bool few = options->quick && !live_events_need_search(live);

	if (silent.events.n)
		families_choose(&kernels, (struct family_limits){
						  .faulty = few ? 1 : SEARCH_EFFORT.families });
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
