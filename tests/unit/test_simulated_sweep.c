/* Grouping, the counted sweep and planning, against the simulator's hidden truth. */
#include <errno.h>
#include <math.h>
#include <string.h>

#include "collector/pmu/enumerate.h"
#include "collector/pmu/plan.h"
#include "collector/sweep/live_events.h"
#include "tests/simulator/simulator.h"
#include "tests/support/unit.h"

static const struct counted_options quick = { SOURCE_PMU, ACCESS_USER, .quick = true };

static struct live_events live;

struct memory_sink {
	GHashTable *units;
	size_t rows, pairs, room;
};

static int begin(G_GNUC_UNUSED void **state)
{
	simulator_start(&(struct simulator_config){
		.seed = 7, .events = 130, .counters = 5, .watchdog = true, .instant = true });
	live_events_open(&live, &quick);
	live_events_drop_silent(&live, &quick);
	return 0;
}

static int end(G_GNUC_UNUSED void **state)
{
	live_events_clear(&live);
	simulator_stop();
	return 0;
}

static void exactly_the_dead_events_are_dropped(G_GNUC_UNUSED void **state)
{
	ARRAY_EACH(event, simulator.events)
		assert_int_equal(event_table_find(&live.events, event->name) == NONE,
				 event->kind == HIDDEN_DEAD);
}

static void groups_leave_the_watchdog_its_counter(G_GNUC_UNUSED void **state)
{
	size_t placed = 0;

	ARRAY_EACH(group, live.groups) {
		assert_in_range(group->n, 1, 4);
		placed += group->n;
	}
	assert_int_equal(placed, live.events.n);
	assert_true(live.groups.n <= placed / 4 + 2);
	assert_int_equal(pmu_budget(), 40);
}

static void a_group_that_never_runs_is_split(G_GNUC_UNUSED void **state)
{
	struct group full = { 5, { 0, 1, 2, 3, 0 } };
	double counts[4] = { NAN, NAN, NAN, NAN };

	assert_int_equal(group_try(&live.events, &full), -EBUSY);
	group_count_or_split(&live.events, &full, NULL, NULL, counts);
	for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
		assert_true(counts[i] == 0);

	simulator.config.counters = 1; /* and the watchdog has it: missing, not zero */
	group_count_or_split(&live.events, &full, NULL, NULL, counts);
	simulator.config.counters = 5;
	for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
		assert_true(isnan(counts[i]));
}

static bool is_done(void *context, const char *unit)
{
	return g_hash_table_contains(((struct memory_sink *)context)->units, unit);
}

static void check_pair(const struct event_table *events, const struct measurement *rows)
{
	const struct hidden_event *planted = simulator_event_for(HIDDEN_PLANTED, rows->pathology);
	size_t instructions = event_table_find(events, "pmu:instructions");

	/* The simulated pair runs the same instructions, so equal work must show as equal counts.
	 */
	if (!rows[1].known.n)
		assert_near(rows[0].counts[instructions] / rows[1].counts[instructions], 1, 0.03);
	assert_near(rows[0].running / rows[1].running / rows->slowdown, 1, 0.5);
	if (planted) {
		size_t event = event_table_find(events, planted->name);

		assert_string_equal(events->at[event].denominator, "pmu:instructions");
		assert_true(rows[0].counts[event] > 5 * rows[1].counts[event]);
	}
}

static int store(void *context, const char *unit, const struct event_table *events,
		 const struct measurement *rows, size_t n)
{
	struct memory_sink *sink = context;

	if (g_hash_table_size(sink->units) == sink->room)
		return -ENOSPC;
	assert_true(g_hash_table_add(sink->units, g_strdup(unit)));
	sink->rows += n;
	sink->pairs += n == 2;
	if (n == 2)
		check_pair(events, rows);
	return 0;
}

static void a_sweep_resumes_and_shards(G_GNUC_UNUSED void **state)
{
	g_autoptr(GHashTable) units = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct memory_sink memory = { units, .room = 1 };
	struct sweep_sink sink = { &memory, is_done, store };
	struct counted_options options = quick;

	options.pathology = "branch-mispredict";
	assert_int_equal(sweep_counted(&options, &sink), -ENOSPC);
	memory.room = SIZE_MAX;
	options.shards = 3;
	for (; options.shard < options.shards; options.shard++) {
		assert_int_equal(sweep_counted(&options, &sink), 0);
		assert_true(memory.pairs > options.shard);
	}

	size_t rows = memory.rows;

	options.shards = 0;
	assert_int_equal(sweep_counted(&options, &sink), 0);
	assert_int_equal(memory.rows, rows);
}

static void select_events(struct event_table *counters, enum hidden_kind kind, size_t most)
{
	event_table_add(counters, &live.events.at[event_table_find(&live.events, "pmu:cycles")]);
	event_table_add(counters,
			&live.events.at[event_table_find(&live.events, "pmu:instructions")]);
	ARRAY_EACH(event, simulator.events)
		if (event->kind == kind && counters->n < most + 2)
			event_table_add(
				counters,
				&live.events.at[event_table_find(&live.events, event->name)]);
}

static int groups_for(size_t wanted, struct plan_options options, size_t kept)
{
	struct event_table counters = { 0 };
	uint32_t all = 0;

	select_events(&counters, HIDDEN_DECOY, wanted);
	pmu_regroup(&counters, &options);
	assert_int_equal(counters.n, kept + 2);
	ARRAY_EACH(event, counters) {
		size_t below = event_table_find(&counters, event->denominator);

		if (below != NONE)
			assert_int_equal(!(event->groups & counters.at[below].groups),
					 options.no_group);
		all |= event->groups;
	}
	event_table_clear(&counters);
	return __builtin_popcount(all);
}

static void ratios_share_groups_unless_switched_off(G_GNUC_UNUSED void **state)
{
	assert_int_equal(groups_for(8, (struct plan_options){ 0 }, 8), 3);
	assert_int_equal(groups_for(8, (struct plan_options){ .no_merge = true }, 8), 9);
	assert_int_equal(groups_for(8, (struct plan_options){ .no_group = true }, 8), 10);
	assert_int_equal(groups_for(40, (struct plan_options){ .no_merge = true }, 40), 32);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(exactly_the_dead_events_are_dropped),
		cmocka_unit_test(groups_leave_the_watchdog_its_counter),
		cmocka_unit_test(a_group_that_never_runs_is_split),
		cmocka_unit_test(a_sweep_resumes_and_shards),
		cmocka_unit_test(ratios_share_groups_unless_switched_off),
	};

	return cmocka_run_group_tests(tests, begin, end);
}
