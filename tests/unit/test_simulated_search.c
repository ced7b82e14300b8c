/* The search for events, on CPUs whose truth is a table of libpfm4's that it cannot see.
 * `test_simulated_search SEEDS` prints the figures of docs/events.md, and what was missed. With a
 * table's name after SEEDS, the kernels really run, and the search has its usual time. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "collector/pmu/x86.h"
#include "collector/sweep/live_events.h"
#include "tests/simulator/table.h"
#include "tests/support/unit.h"

#define INTEL "spr"
#define AMD "amd64_fam19h_zen4"

static const struct counted_options options = { .sources = SOURCE_PMU, .access = ACCESS_USER };

static struct live_events live;

static void start(const char *table, unsigned seed, bool real)
{
	simulator_start(&(struct simulator_config){ .seed = seed,
						    .table = table,
						    .watchdog = true,
						    .unprivileged = true,
						    .instant = !real,
						    .unforked = !real });
	live_events_open(&live, &options);
	g_assert(live_events_need_search(&live));
}

static void search(struct search_effort effort)
{
	live_events_search(&live, &options, effort);
	live_events_drop_silent(&live, &options);
}

static int stop(G_GNUC_UNUSED void **state)
{
	live_events_clear(&live);
	live = (struct live_events){ 0 };
	simulator_stop();
	return 0;
}

/* Returns the share that was found: as one event, or as the sum of some. */
static double tally(size_t *findings, GString *missed)
{
	ARRAY_EACH(entry, table_entries) {
		enum table_finding finding = signals_find(entry, &live.events);

		findings[finding]++;
		if (missed && (finding == TABLE_MISSED || finding == TABLE_SUM))
			g_string_append_printf(missed, " %s%s", finding == TABLE_SUM ? "+" : "",
					       entry->name + strlen("pmu:"));
	}
	return 1 - (double)findings[TABLE_MISSED] / (double)table_entries.n;
}

static double share_found(void)
{
	size_t findings[TABLE_FINDINGS] = { 0 };

	return tally(findings, NULL);
}

static const struct event *need(const char *name)
{
	size_t index = event_table_find(&live.events, name);

	if (index == NONE)
		fail_msg("%s was not found", name);
	return &live.events.at[index];
}

/* One family of each pathology is enough here, since all of them have the same causes. */
static const struct search_effort unhurried = { 1, INFINITY };

static void the_events_of_an_intel_core_are_found(G_GNUC_UNUSED void **state)
{
	start(INTEL, 1, false);
	assert_true(share_found() < 0.1);
	search(unhurried);
	assert_true(share_found() >= 0.9);
	assert_true(live.events.n < 3 * table_entries.n);
	/* Two bits together; a counter mask that must match; a second register. */
	assert_true(need("pmu:r81d0")->flags & EVENT_PRECISE);
	need("pmu:rc000ca3");
	need("pmu:r12a_10001");
	/* These count only under a leader, which a run does not give them. */
	assert_true(need("pmu:cpu/topdown-be-bound/")->flags & EVENT_UNSAMPLED);
	assert_true(need("pmu:cpu/mem-loads/")->flags & EVENT_UNSAMPLED);
}

static void the_events_of_an_amd_core_are_found(G_GNUC_UNUSED void **state)
{
	start(AMD, 2, false);
	search(unhurried);
	assert_true(share_found() >= 0.9);
	need("pmu:r20000048f");
	ARRAY_EACH(event, live.events) {
		assert_false(event->flags & (EVENT_PRECISE | EVENT_UNSAMPLED));
		/* The count of returns ignores its mask, or takes none. */
		assert_false(x86_code(event->config) == 0xc8 && x86_mask(event->config));
	}
}

/* Stands in for a store whose rows are all missing, and stops the sweep at the first of them. */
static bool has_search(void *stored, const char *unit)
{
	return !strcmp(unit, "search") && ((struct event_table *)stored)->n;
}

static int check_rows(void *stored, const char *unit, const struct event_table *events,
		      const struct measurement *rows, size_t n)
{
	assert_string_not_equal(unit, "search");
	assert_true(n > 0);
	ARRAY_EACH(event, *(struct event_table *)stored) {
		size_t index = event_table_find(events, event->name);

		assert_true(index != NONE && !isnan(rows->counts[index]));
	}
	return -ECANCELED;
}

static void a_resumed_sweep_counts_what_was_found(G_GNUC_UNUSED void **state)
{
	struct event_table stored = { 0 };
	struct counted_options resumed = options;

	start(INTEL, 1, false);
	event_table_add(&stored, &(struct event){ .name = "pmu:r81d0",
						  .source = SOURCE_PMU,
						  .pmu = "cpu",
						  .type = SIMULATED_TYPE,
						  .config = 0x81d0 });
	resumed.stored = &stored;
	assert_int_equal(
		sweep_counted(&resumed, &(struct sweep_sink){ &stored, has_search, check_rows }),
		-ECANCELED);
	event_table_clear(&stored);
}

static void print_figures(const char *table, unsigned seed, bool real)
{
	size_t findings[TABLE_FINDINGS] = { 0 };
	g_autoptr(GString) missed = g_string_new(NULL);

	start(table, seed, real);

	double before = clock_seconds();

	search(real ? SEARCH_EFFORT : unhurried);

	double share = tally(findings, missed);

	printf("%s, seed %u: %.1f%% of %zu (%zu themselves, %zu by an equal, %zu as sums); "
	       "%zu events kept",
	       table, seed, 100 * share, table_entries.n, findings[TABLE_ITSELF],
	       findings[TABLE_SAME], findings[TABLE_SUM], live.events.n);
	if (real)
		printf("; %.0f s", clock_seconds() - before);
	printf("\n  not as one event:%s\n", missed->str);
	fflush(stdout);
	stop(NULL);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_teardown(the_events_of_an_intel_core_are_found, stop),
		cmocka_unit_test_teardown(the_events_of_an_amd_core_are_found, stop),
		cmocka_unit_test_teardown(a_resumed_sweep_counts_what_was_found, stop),
	};

	if (argc < 2)
		return cmocka_run_group_tests(tests, NULL, NULL);
	for (unsigned seed = 1; seed <= strtoul(argv[1], NULL, 10); seed++) {
		print_figures(argc > 2 ? argv[2] : INTEL, seed, argc > 2);
		if (argc == 2)
			print_figures(AMD, seed, false);
	}
	return 0;
}
