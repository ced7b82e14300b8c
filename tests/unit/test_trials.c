/* The search for remedies, on simulated timings. */
#include <errno.h>
#include <gsl/gsl_randist.h>
#include <string.h>

#include "advisor/trials_search.h"
#include "tests/support/unit.h"

enum {
	MOST = 12,
	TRIES = 400,
	BENCHMARK_RUNS = 10, /* of each command, by hyperfine's default */
};

struct noise {
	double spread; /* of a run's logarithm */
	double spikes; /* the share of runs that another process makes up to twice as long */
	double drift;  /* from one run to the next */
};

static const struct noise quiet = { .spread = 0.015 }, busy = { 0.06, 0.1, 0.01 };

/* Each remedy sets a variable to its own number; rivals set the same one. */
struct world {
	size_t n;
	double speedups[MOST]; /* 0 for none */
	bool same_cause[MOST]; /* those that have it gain no more together than the best alone */
	bool rivals[MOST], cautions[MOST];
	double wobbles[MOST];	   /* the spread that it adds to a run's logarithm */
	unsigned differs_at[MOST]; /* the run of it whose output differs; 0 for none */
	struct noise noise;
	double budget;
	unsigned interrupt_at;

	gsl_rng *random;
	double clock, level;
	unsigned runs, runs_of[MOST];
};

static size_t index_of(const struct remedy *remedy)
{
	return g_ascii_strtoull(strchr(remedy->name, '=') + 1, NULL, 10);
}

static double true_speedup(const struct world *world, const struct recipe *recipe)
{
	double product = 1, shared = 1;

	for (size_t i = 0; i < recipe->n; i++) {
		size_t index = index_of(recipe->at[i]);
		double own = world->speedups[index] ? world->speedups[index] : 1;

		if (world->same_cause[index])
			shared = fmax(shared, own);
		else
			product *= own;
	}
	return product * shared;
}

static int prepare(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const struct recipe *recipe,
		   G_GNUC_UNUSED double seconds, G_GNUC_UNUSED struct attempt *attempt)
{
	return 0;
}

static int run(void *context, const struct recipe *recipe, struct attempt *attempt)
{
	struct world *world = context;
	bool spike = gsl_rng_uniform(world->random) < world->noise.spikes;

	if (++world->runs == world->interrupt_at)
		return -EINTR;
	world->level += gsl_ran_gaussian(world->random, world->noise.drift);
	attempt->seconds =
		exp(world->level + gsl_ran_gaussian(world->random, world->noise.spread)) *
		(1 + spike * gsl_rng_uniform(world->random)) / true_speedup(world, recipe);
	for (size_t i = 0; i < recipe->n; i++) {
		size_t index = index_of(recipe->at[i]);

		if (world->wobbles[index])
			attempt->seconds *=
				exp(gsl_ran_gaussian(world->random, world->wobbles[index]));
		if (++world->runs_of[index] == world->differs_at[index])
			attempt->verdict = TRIAL_DIFFERS;
	}
	world->clock += attempt->seconds;
	return 0;
}

static double seconds_left(void *context)
{
	const struct world *world = context;

	return world->budget ? world->budget - world->clock : INFINITY;
}

static double run_seconds(G_GNUC_UNUSED void *context)
{
	return 1;
}

static void progress(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const char *stage, double runs_left)
{
	assert_true(runs_left > 0);
}

static struct trials search(struct world *world, unsigned seed)
{
	const struct stopwatch stopwatch = { world,	   prepare,	run,
					     seconds_left, run_seconds, progress };
	struct trials trials = { 0 };

	for (size_t i = 0; i < world->n; i++) {
		g_autofree char *setting =
			g_strdup_printf("V%zu=%zu", world->rivals[i] ? MOST : i, i);

		assert_int_equal(remedies_add_settings(&trials.remedies, setting), 0);
		trials.remedies.at[i].caution = world->cautions[i] ? g_strdup("take care") : NULL;
	}
	world->random = gsl_rng_alloc(gsl_rng_mt19937);
	gsl_rng_set(world->random, seed + 1);
	assert_int_equal(trials_search(&trials, &stopwatch, seed), 0);
	gsl_rng_free(world->random);
	return trials;
}

/* Means over many tries. */
struct record {
	double won, called_faster, runs, remedies;
	double gain; /* the true one of what won */
	double covered, bias;
};

static struct record record_of(struct world pattern)
{
	struct record record = { 0 };

	for (unsigned seed = 0; seed < TRIES; seed++) {
		struct world world = pattern;
		struct trials trials = search(&world, seed);
		const struct entrant *best = &trials.best.entrant;
		struct speedup printed = gain_speedup(&best->gain);
		double truth = true_speedup(&world, &best->recipe);
		bool called_faster = false;

		ARRAY_EACH(trial, trials.singles)
			called_faster |= trial->entrant.result.verdict == TRIAL_FASTER;
		record.called_faster += called_faster / (double)TRIES;
		record.runs += world.runs / (double)TRIES;
		record.gain += log(truth) / TRIES;
		if (best->recipe.n) {
			record.won++;
			record.remedies += (double)best->recipe.n;
			record.covered += printed.low <= truth && truth <= printed.high;
			record.bias += log(printed.expected / truth);
		}
		trials_clear(&trials);
	}
	record.remedies /= fmax(record.won, 1);
	record.covered /= fmax(record.won, 1);
	record.bias /= fmax(record.won, 1);
	record.won /= TRIES;
	print_message(
		"won %.3f, called faster %.3f, %.0f runs, %.2f remedies, gain %.3f, covered %.3f, bias %.4f\n",
		record.won, record.called_faster, record.runs, record.remedies, record.gain,
		record.covered, record.bias);
	return record;
}

static void useless_remedies_seldom_win(G_GNUC_UNUSED void **state)
{
	const struct noise noises[] = { quiet, busy, { .spread = 0.3 }, { 0.01, 0.3, 0.05 } };

	for (size_t i = 0; i < G_N_ELEMENTS(noises); i++)
		for (size_t n = 1; n <= MOST; n += MOST - 1) {
			struct record record =
				record_of((struct world){ .n = n, .noise = noises[i] });

			assert_true(record.won <= 0.03);
			assert_true(record.called_faster <= 0.02);
		}
}

static void useless_remedies_are_stopped_early(G_GNUC_UNUSED void **state)
{
	assert_true(record_of((struct world){ .n = MOST, .noise = quiet }).runs <
		    0.35 * BENCHMARK_RUNS * (MOST + 1));
}

static void a_winner_is_found_in_half_the_runs(G_GNUC_UNUSED void **state)
{
	struct record record = record_of(
		(struct world){ .n = MOST, .speedups = { [3] = 0.7, [5] = 1.3 }, .noise = quiet });

	assert_true(record.gain > 0.99 * log(1.3) && record.remedies < 1.05);
	assert_true(record.runs < 0.5 * BENCHMARK_RUNS * (MOST + 1));
	assert_true(record.covered >= 0.95);
}

static void a_winner_is_found_on_a_busy_machine(G_GNUC_UNUSED void **state)
{
	struct record record =
		record_of((struct world){ .n = 8, .speedups = { [5] = 1.3 }, .noise = busy });

	assert_true(record.gain > 0.9 * log(1.3));
	assert_true(record.covered >= 0.95);
}

static void a_modest_winner_outlasts_a_burst(G_GNUC_UNUSED void **state)
{
	struct record record = record_of((struct world){
		.n = 8, .speedups = { [5] = 1.1 }, .noise = { .spread = 0.015, .spikes = 0.08 } });

	assert_true(record.gain > 0.9 * log(1.1));
}

/* Two runs that agree by chance must not settle a remedy. */
static void modest_gains_are_told_apart_in_noise(G_GNUC_UNUSED void **state)
{
	struct record record = record_of((struct world){ .n = 8,
							 .speedups = { 1.13, 1.22, 1.08 },
							 .rivals = { true, true },
							 .noise.spread = 0.06 });

	assert_true(record.gain > 0.92 * log(1.22 * 1.08));
}

static void a_gain_that_is_lost_in_noise_is_not_ruled_out(G_GNUC_UNUSED void **state)
{
	unsigned lost = 0, admitted = 0, needless = 0;

	for (unsigned seed = 0; seed < TRIES; seed++) {
		struct world wild = { .n = 5, .speedups = { 1.1 }, .noise.spread = 0.25 };
		struct world calm = { .n = 5, .noise = quiet };
		struct trials missed = search(&wild, seed), useless = search(&calm, seed);

		lost += !missed.best.entrant.recipe.n;
		admitted += trials_hidden_speedup(&missed) >= 1.1;
		needless += trials_hidden_speedup(&useless) >= 1.1;
		trials_clear(&missed);
		trials_clear(&useless);
	}
	assert_true(lost > TRIES / 2 && admitted > 0.9 * lost && admitted <= lost);
	assert_int_equal(needless, 0);
}

/* As with huge pages, which the kernel has ready for some runs and not for others. */
static void a_small_sure_winner_does_not_end_a_large_unsteady_one(G_GNUC_UNUSED void **state)
{
	struct record record = record_of((struct world){ .n = 4,
							 .speedups = { 1.05, 1.3 },
							 .wobbles = { [1] = 0.25 },
							 .noise.spread = 0.005 });

	assert_true(record.won > 0.99 && record.gain > 0.78 * log(1.05 * 1.3));
}

static void rivals_of_a_sure_winner_are_stopped(G_GNUC_UNUSED void **state)
{
	struct world world = { .n = 6, .speedups = { 3 }, .noise.spread = 0.06 };

	assert_true(record_of(world).runs < 46);
	memset(world.rivals, true, sizeof(world.rivals));
	assert_true(record_of(world).runs < 33);
}

static void the_best_of_great_rivals_is_found(G_GNUC_UNUSED void **state)
{
	struct record record = record_of((struct world){ .n = 4,
							 .speedups = { 3.4, 3.8, 3.4, 3.4 },
							 .rivals = { true, true, true, true },
							 .noise.spread = 0.07 });

	assert_true(record.gain > log(3.785));
}

/* The luckiest of twelve equal rivals would look some 5% better than it is. */
static void luck_in_the_choice_does_not_inflate_the_figure(G_GNUC_UNUSED void **state)
{
	struct world world = { .n = MOST, .noise.spread = 0.05 };

	for (size_t i = 0; i < MOST; i++) {
		world.speedups[i] = 1.25;
		world.rivals[i] = true;
	}

	struct record record = record_of(world);

	assert_true(record.won > 0.99 && record.covered >= 0.95);
	assert_near(record.bias, 0, 0.007);
}

static void winners_combine_unless_they_add_nothing(G_GNUC_UNUSED void **state)
{
	struct record record = record_of((struct world){ .n = 6,
							 .speedups = { 1.2, 1.5, 1.4, 1.15, 1.3 },
							 .same_cause = { [1] = true, [2] = true },
							 .rivals = { [3] = true, [4] = true },
							 .noise = quiet });

	assert_true(record.gain > 0.98 * log(1.2 * 1.5 * 1.3));
	assert_near(record.remedies, 3, 0.1);
}

static void of_two_equals_the_one_without_a_caution_wins(G_GNUC_UNUSED void **state)
{
	unsigned harmless = 0;

	for (unsigned seed = 0; seed < TRIES; seed++) {
		struct world world = { .n = 2,
				       .speedups = { 1.5, 1.5 },
				       .rivals = { true, true },
				       .cautions = { true },
				       .noise.spread = 0.005 };
		struct trials trials = search(&world, seed);

		harmless += recipe_has(&trials.best.entrant.recipe, &trials.remedies.at[1]);
		trials_clear(&trials);
	}
	assert_true(harmless > 0.9 * TRIES);
}

static void one_differing_run_bars_a_remedy(G_GNUC_UNUSED void **state)
{
	for (unsigned at = 1; at <= 8; at++) {
		struct world world = {
			.n = 3, .speedups = { 3, 1.5 }, .differs_at = { at }, .noise = quiet
		};
		struct trials trials = search(&world, at);
		const struct recipe *best = &trials.best.entrant.recipe;

		assert_true(world.runs_of[0] >= at);
		if (recipe_has(best, &trials.remedies.at[0]))
			fail_msg("it won, though its run %u differed", at);
		trials_clear(&trials);
	}
}

static void the_budget_holds_and_goes_to_the_first(G_GNUC_UNUSED void **state)
{
	for (unsigned budget = 3; budget < 60; budget++) {
		struct world world = {
			.n = MOST, .speedups = { 2 }, .noise = quiet, .budget = budget
		};
		struct trials trials = search(&world, budget);

		assert_true(world.clock < budget + 0.5);
		assert_true(trials.singles.n == MOST || trials.stop == TRIALS_OUT_OF_TIME);
		if (budget >= 20 && !(trials.best.entrant.recipe.n && trials.confirmed))
			fail_msg("nothing won in %u runs", budget);
		trials_clear(&trials);
	}
}

static void an_interrupt_keeps_what_is_known(G_GNUC_UNUSED void **state)
{
	struct world whole = { .n = 4, .speedups = { [2] = 2 }, .noise = quiet }, world = whole;
	struct trials trials = search(&world, 1);
	unsigned runs = world.runs, unconfirmed = 0;

	trials_clear(&trials);
	for (whole.interrupt_at = 1; whole.interrupt_at <= runs; whole.interrupt_at++) {
		world = whole;
		trials = search(&world, 1);
		assert_int_equal(trials.stop, TRIALS_INTERRUPTED);
		assert_int_equal(world.runs, whole.interrupt_at);
		/* After two rounds of six runs. */
		assert_int_equal(trials.best.entrant.recipe.n, whole.interrupt_at > 12);
		unconfirmed += trials.best.entrant.recipe.n && !trials.confirmed;
		trials_clear(&trials);
	}
	assert_true(unconfirmed > 0);
}

static void the_range_holds_a_benchmark_made_apart(G_GNUC_UNUSED void **state)
{
	unsigned inside = 0;

	for (unsigned seed = 0; seed < TRIES; seed++) {
		struct world world = { .n = 6,
				       .speedups = { 1.3 },
				       .noise = { 0.02, .drift = 0.015 } };
		struct trials trials = search(&world, seed);
		struct speedup printed = gain_speedup(&trials.best.entrant.gain);
		const struct recipe sides[] = { { .n = 0 }, trials.best.entrant.recipe };
		double sums[2] = { 0 };

		world.random = gsl_rng_alloc(gsl_rng_mt19937);
		gsl_rng_set(world.random, TRIES + seed + 1);
		for (unsigned i = 0; i < 2 * BENCHMARK_RUNS; i++) {
			struct attempt attempt = { 0 };

			run(&world, &sides[i / BENCHMARK_RUNS], &attempt);
			sums[i / BENCHMARK_RUNS] += attempt.seconds;
		}
		inside += printed.low <= sums[0] / sums[1] && sums[0] / sums[1] <= printed.high;
		gsl_rng_free(world.random);
		trials_clear(&trials);
	}
	print_message("inside %u of %d\n", inside, TRIES);
	assert_true(inside >= 0.94 * TRIES);
}

/* 1 s against 0.5 s, of which 0.1 s each, is 0.9 s against 0.4 s without it. */
static void the_range_holds_a_run_that_discards_its_output(G_GNUC_UNUSED void **state)
{
	struct gain gain = { log(2), 0.001, 9, .rounds = 10 };
	struct speedup stored = gain_speedup(&gain);

	gain.storing = 0.1;
	assert_true(stored.high < 2.25 && gain_speedup(&gain).high > 2.25);
	assert_near(gain_speedup(&gain).low, stored.low, 1e-9);
	assert_near(gain_speedup(&gain).expected, 2, 1e-9);
}

static void a_gain_is_the_paired_t_interval(G_GNUC_UNUSED void **state)
{
	const struct round rounds[] = { { { exp(1) }, 1, 1 },
					{ { exp(5) }, 1, exp(3) },
					{ { exp(3) }, 1, 1 } };
	struct gain gain = gain_of(rounds, G_N_ELEMENTS(rounds));

	assert_near(gain.mean, 2, 1e-9);
	assert_near(gain_quantile(&gain, 0.975), 2 + 4.3027 / sqrt(3), 1e-4);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_gain_is_the_paired_t_interval),
		cmocka_unit_test(useless_remedies_seldom_win),
		cmocka_unit_test(useless_remedies_are_stopped_early),
		cmocka_unit_test(a_winner_is_found_in_half_the_runs),
		cmocka_unit_test(a_winner_is_found_on_a_busy_machine),
		cmocka_unit_test(a_modest_winner_outlasts_a_burst),
		cmocka_unit_test(modest_gains_are_told_apart_in_noise),
		cmocka_unit_test(a_gain_that_is_lost_in_noise_is_not_ruled_out),
		cmocka_unit_test(a_small_sure_winner_does_not_end_a_large_unsteady_one),
		cmocka_unit_test(rivals_of_a_sure_winner_are_stopped),
		cmocka_unit_test(the_best_of_great_rivals_is_found),
		cmocka_unit_test(the_range_holds_a_benchmark_made_apart),
		cmocka_unit_test(the_range_holds_a_run_that_discards_its_output),
		cmocka_unit_test(luck_in_the_choice_does_not_inflate_the_figure),
		cmocka_unit_test(winners_combine_unless_they_add_nothing),
		cmocka_unit_test(of_two_equals_the_one_without_a_caution_wins),
		cmocka_unit_test(one_differing_run_bars_a_remedy),
		cmocka_unit_test(the_budget_holds_and_goes_to_the_first),
		cmocka_unit_test(an_interrupt_keeps_what_is_known),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
