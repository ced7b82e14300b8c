/* The two sides of the race between the counted sweep and a loop of `perf stat`.
 *
 *   sweep_parts count SHARDS                         sweeps one shard, and prints JSON on what it
 * did sweep_parts run PATHOLOGY FAMILY VARIANT ROLE    sets one kernel up, and runs it */
#include "base/clock.h"
#include "base/error.h"
#include "base/json.h"
#include "collector/capture/capture.h"
#include "collector/host.h"
#include "collector/pmu/enumerate.h"
#include "collector/pmu/group.h"
#include "collector/sweep/counted.h"
#include "collector/workload/variant.h"
#include "tests/programs/workload.h"

struct log {
	json_t *kernels, *groups;
	double first, last; /* when a unit was stored */
};

static bool is_done(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const char *unit)
{
	return false;
}

static json_t *list_groups(const struct event_table *events)
{
	struct group_list groups = { 0 };
	json_t *all = json_array();

	groups_pack(events, &groups);
	ARRAY_EACH(group, groups) {
		json_t *selectors = json_array();

		for (size_t i = 0; i < group->n; i++) {
			g_autofree char *selector = pmu_selector(&events->at[group->events[i]]);

			json_array_append_new(selectors, json_text(selector));
		}
		json_array_append_new(all, selectors);
	}
	ARRAY_FREE(groups);
	return all;
}

/* The clock starts after the first unit: dead events are sought once a sweep, not once a shard. */
static int store(void *context, G_GNUC_UNUSED const char *unit, const struct event_table *events,
		 const struct measurement *rows, size_t n)
{
	struct log *log = context;

	if (!log->groups) {
		log->groups = list_groups(events);
		log->first = log->last = clock_seconds();
		return 0;
	}
	for (const struct measurement *row = rows; row < rows + n; row++)
		json_array_append_new(log->kernels, json_pack("[ssii]", row->pathology, row->family,
							      row->variant, row->role));
	log->last = clock_seconds();
	return 0;
}

static void count(unsigned shards)
{
	const struct counted_options options = { .sources = SOURCE_ALL,
						 .access = capture_best_access(),
						 .shards = shards };
	struct log log = { .kernels = json_array() };

	require(!sweep_counted(&options, &(struct sweep_sink){ &log, is_done, store }),
		error_text());
	require(log.groups != NULL, "nothing was counted");
	json_print(stdout, json_pack("{sf so so}", "seconds", log.last - log.first, "groups",
				     log.groups, "kernels", log.kernels));
}

/* For a millisecond, as the sweep does. */
static void run(const struct catalogue_family *family, unsigned number, enum role role)
{
	struct cpu cpu;

	host_cpu(&cpu);

	struct variant *variant = variant_new(family, number, &cpu);
	double end = clock_seconds() + 0.001;

	require(variant != NULL, "the family cannot run here");
	for (uint64_t units = 1; clock_seconds() < end; units += units / 2 + 1)
		variant_run(variant, role, units);
	variant_free(variant);
}

int main(int argc, char **argv)
{
	size_t n;
	const struct catalogue_family *families = catalogue_families(&n);

	if (argc == 3 && !strcmp(argv[1], "count")) {
		count(size_argument(argc - 1, argv + 1, 0));
		return 0;
	}
	require(argc == 6 && !strcmp(argv[1], "run"), "usage: see the head of sweep_parts.c");
	for (const struct catalogue_family *at = families; at < families + n; at++)
		if (!strcmp(at->pathology_name, argv[2]) && !strcmp(at->name, argv[3])) {
			run(at, strtoul(argv[4], NULL, 10), strtoul(argv[5], NULL, 10));
			return 0;
		}
	require(0, "there is no such family");
}
