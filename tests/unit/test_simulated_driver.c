/* Counting under the rules of a real driver: fixed counters, leaders, precision and privilege. */
#include <string.h>

#include "collector/sweep/live_events.h"
#include "tests/simulator/simulator.h"
#include "tests/support/unit.h"

static const struct counted_options quick = { SOURCE_PMU, ACCESS_USER, .quick = true };

static struct live_events live;

static void start(struct simulator_config config)
{
	config.seed = 3;
	config.events = 110;
	config.counters = 4;
	config.fixed = config.watchdog = config.special_events = true;
	config.instant = config.unforked = true;
	simulator_start(&config);
	live_events_open(&live, &quick);
	live_events_drop_silent(&live, &quick);
}

static int stop(G_GNUC_UNUSED void **state)
{
	live_events_clear(&live);
	live = (struct live_events){ 0 };
	simulator_stop();
	return 0;
}

static bool counts(const char *name)
{
	return event_table_find(&live.events, name) != NONE;
}

static size_t index_of(const char *name)
{
	if (!counts(name))
		fail_msg("%s does not count", name);
	return event_table_find(&live.events, name);
}

static unsigned flags_of(const char *name)
{
	return live.events.at[index_of(name)].flags;
}

static void events_that_need_a_leader_or_privilege_are_only_counted(G_GNUC_UNUSED void **state)
{
	start((struct simulator_config){ 0 });
	assert_true(flags_of("pmu:cpu/topdown-retiring/") & EVENT_UNSAMPLED);
	assert_true(flags_of("pmu:cpu/mem-loads/") & EVENT_UNSAMPLED);
	assert_true(flags_of("pmu:cpu/core-cycles/") & EVENT_UNSAMPLED);
	assert_false(flags_of("pmu:cpu/off-core/") & EVENT_UNSAMPLED);
	assert_false(flags_of("pmu:cpu/slots/") & EVENT_UNSAMPLED);
}

static void an_ordinary_user_loses_only_the_any_thread_event(G_GNUC_UNUSED void **state)
{
	start((struct simulator_config){ .unprivileged = true });
	ARRAY_EACH(event, simulator.events)
		assert_int_equal(counts(event->name),
				 event->kind != HIDDEN_DEAD && !strstr(event->name, "core-cycles"));
}

static void precision_is_found_by_trial(G_GNUC_UNUSED void **state)
{
	size_t precise = 0;

	start((struct simulator_config){ 0 });
	ARRAY_EACH(event, simulator.events)
		if (event->kind == HIDDEN_DECOY) {
			assert_int_equal(!!(flags_of(event->name) & EVENT_PRECISE),
					 !!event->precise);
			precise += !!event->precise;
		}
	assert_true(precise > 0);
}

static void the_watchdog_takes_the_fixed_counter_for_cycles(G_GNUC_UNUSED void **state)
{
	start((struct simulator_config){ 0 });
	assert_int_equal(group_capacity(&live.events, index_of("pmu:instructions")), 5);
	assert_int_equal(group_capacity(&live.events, index_of("pmu:cycles")), 4);
	assert_int_equal(group_capacity(&live.events, index_of("pmu:cpu/slots/")), 1);
}

static void a_broken_event_costs_no_other(G_GNUC_UNUSED void **state)
{
	static const enum breakage breakages[] = { BROKEN_REFUSED, BROKEN_ZERO, BROKEN_IDLE };

	for (size_t i = 0; i < G_N_ELEMENTS(breakages); i++) {
		start((struct simulator_config){ .breakage = breakages[i],
						 .broken = "pmu:instructions" });
		ARRAY_EACH(event, simulator.events)
			assert_int_equal(counts(event->name),
					 event->kind != HIDDEN_DEAD &&
						 strcmp(event->name, "pmu:instructions") != 0);
		assert_string_equal(live.events.at[index_of("pmu:branches")].denominator,
				    "pmu:cycles");
		stop(NULL);
	}
}

#define TEST(name) cmocka_unit_test_teardown(name, stop)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(events_that_need_a_leader_or_privilege_are_only_counted),
		TEST(an_ordinary_user_loses_only_the_any_thread_event),
		TEST(precision_is_found_by_trial),
		TEST(the_watchdog_takes_the_fixed_counter_for_cycles),
		TEST(a_broken_event_costs_no_other),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
