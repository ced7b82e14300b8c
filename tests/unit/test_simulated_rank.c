/* The ranking and the audit of real counted sweeps, against the simulator's hidden truth.
 * The sweeps are quick ones, unless FULL_SWEEPS is set. */
#include <stdlib.h>
#include <string.h>

#include "collector/sweep/counted.h"
#include "tests/simulator/simulator.h"
#include "tests/support/made_sweep.h"
#include "tests/support/unit.h"
#include "trainer/audit.h"
#include "trainer/rank.h"

enum {
	SEEDS = 20,
	MIXED_SEEDS = 3,
};

static struct {
	size_t planted, planted_first, seeds_all_first, differences;
	size_t decoys, significant_decoys, exposed, wrongly_accused;
} tally;

static const struct hidden_event *truth_of(const struct sweep *sweep, size_t event)
{
	ARRAY_EACH(hidden, simulator.events)
		if (!strcmp(hidden->name, sweep->events.at[event].name))
			return hidden;
	g_assert_not_reached();
}

static bool cancels_the_nuisance(const struct sweep *sweep, const struct formula *formula)
{
	return formula->n == 2 && truth_of(sweep, formula->events[0])->kind == HIDDEN_MINUEND &&
	       truth_of(sweep, formula->events[1])->kind == HIDDEN_SUBTRAHEND;
}

static void tally_ranking(const struct sweep *sweep, const struct ranking *ranking)
{
	const struct hidden_event *planted =
		simulator_event_for(HIDDEN_PLANTED, ranking->pathology);

	if (planted) {
		tally.planted++;
		tally.planted_first += truth_of(sweep, ranking->events.at[0].event) == planted;
	}
	/* The ratio of the same two events cancels it too, and may come first. */
	ARRAY_EACH(one, ranking->combinations)
		tally.differences +=
			!planted && one->formula.kind == COMBINATION_DIFFERENCE &&
			cancels_the_nuisance(sweep, &one->formula) &&
			cancels_the_nuisance(sweep, &ranking->combinations.at[0].formula);
	ARRAY_EACH(event, ranking->events)
		if (truth_of(sweep, event->event)->kind == HIDDEN_DECOY) {
			tally.decoys++;
			tally.significant_decoys += event->significant;
		}
}

static void tally_audit(const struct sweep *sweep)
{
	const unsigned branches = 1 << OP_TAKEN | 1 << OP_NOT_TAKEN;
	struct audit *audit = audit_new(sweep);

	ARRAY_EACH(audited, audit->events) {
		const char *claim = sweep->events.at[audited->event].claim;
		unsigned promised = !g_strcmp0(claim, "loads")	    ? 1 << OP_LOADS
				    : !g_strcmp0(claim, "branches") ? branches
								    : 0;
		unsigned fitted = 0, truth = truth_of(sweep, audited->event)->operations;

		for (unsigned op = 0; op < OPERATIONS; op++)
			for (size_t i = 0; i < audit->n_operations; i++)
				if (!strcmp(audit->operations[i], operation_names[op]))
					fitted |= (audited->weights[i] != 0) << op;
		if (promised && promised != truth)
			tally.exposed += audited->verdict == AUDIT_MISLEADING && fitted == truth &&
					 audited->better != NONE &&
					 truth_of(sweep, audited->better)->operations == promised;
		else
			tally.wrongly_accused += audited->verdict > AUDIT_TRUE;
	}
	audit_free(audit);
}

/* Starts the simulator too. */
static struct sweep *sweep_seed(unsigned seed, bool unmixed)
{
	struct sweep *sweep = g_new0(struct sweep, 1);
	const struct sweep_sink sink = made_sweep_sink(sweep);
	const struct counted_options options = { SOURCE_PMU, ACCESS_USER,
						 .quick = !getenv("FULL_SWEEPS") };

	simulator_start(&(struct simulator_config){ .seed = seed,
						    .events = 110,
						    .counters = 6,
						    .unmixed = unmixed,
						    .instant = true,
						    .unforked = true });
	assert_int_equal(sweep_counted(&options, &sink), 0);
	return sweep;
}

static int sweep_all_seeds(G_GNUC_UNUSED void **state)
{
	for (unsigned seed = 1; seed <= SEEDS; seed++) {
		struct sweep *sweep = sweep_seed(seed, true);
		size_t missed = tally.planted - tally.planted_first;
		struct rankings *rankings = rankings_new(sweep, NULL);

		ARRAY_EACH(ranking, *rankings)
			tally_ranking(sweep, ranking);
		tally.seeds_all_first += missed == tally.planted - tally.planted_first;
		tally_audit(sweep);
		rankings_free(rankings);
		sweep_free(sweep);
		simulator_stop();
	}
	return 0;
}

static void planted_events_come_first(G_GNUC_UNUSED void **state)
{
	print_message("planted event first: %zu of %zu; for every pathology in %zu of %d seeds\n",
		      tally.planted_first, tally.planted, tally.seeds_all_first, SEEDS);
	assert_true(tally.seeds_all_first >= SEEDS - 1);
}

static void a_hidden_difference_is_found(G_GNUC_UNUSED void **state)
{
	print_message("difference found in %zu of %d seeds\n", tally.differences, SEEDS);
	/* A quick sweep has three families of a pathology, the fewest that can show it. */
	assert_true(tally.differences >= SEEDS - 2);
}

static void no_decoy_is_significant(G_GNUC_UNUSED void **state)
{
	print_message("significant decoys: %zu of %zu\n", tally.significant_decoys, tally.decoys);
	assert_true(tally.decoys > 0);
	assert_int_equal(tally.significant_decoys, 0);
}

static void both_misleading_names_are_exposed(G_GNUC_UNUSED void **state)
{
	assert_int_equal(tally.exposed, 2 * SEEDS);
	assert_int_equal(tally.wrongly_accused, 0);
}

static void among_mixed_events_a_true_one_comes_first(G_GNUC_UNUSED void **state)
{
	for (unsigned seed = 1; seed <= MIXED_SEEDS; seed++) {
		struct sweep *sweep = sweep_seed(seed, false);
		struct rankings *rankings = rankings_new(sweep, NULL);

		assert_true(rankings->n > 0);
		ARRAY_EACH(ranking, *rankings) {
			const struct hidden_event *planted =
				simulator_event_for(HIDDEN_PLANTED, ranking->pathology);

			if (planted)
				assert_true(truth_of(sweep, ranking->events.at[0].event)->causes &
					    planted->main_cause);
		}
		rankings_free(rankings);
		sweep_free(sweep);
		simulator_stop();
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(planted_events_come_first),
		cmocka_unit_test(a_hidden_difference_is_found),
		cmocka_unit_test(no_decoy_is_significant),
		cmocka_unit_test(both_misleading_names_are_exposed),
		cmocka_unit_test(among_mixed_events_a_true_one_comes_first),
	};

	return cmocka_run_group_tests(tests, sweep_all_seeds, NULL);
}
