/* What is ruled out, what went unjudged, and why. */
#include "tests/support/unit.h"

#include "advisor/merge.h"
#include "advisor/policy.h"
#include "tests/support/faulty_run.h"
#include "tests/support/stopped.h"

/* One second of healthy work, of the `reported` seconds that the kernel counted. */
static struct recording *healthy(double reported)
{
	struct recording *recording = FAULTY_RUN({ 100, 0, 1, .frames = "work:3" });

	recording->user_seconds = reported;
	return recording;
}

static bool is_inconclusive(struct advice *advice)
{
	struct level_rule deny_all = { NULL, LEVEL_DENY };

	policy_apply(&(struct policy){ .rules = { &deny_all, 1, 1 } }, advice);
	return advice->inconclusive;
}

static void unsampled_time_rules_nothing_out(void **state)
{
	struct recording *recording = healthy(6.25);

	recording->why_unsampled = g_strdup("it has a filter");

	struct advice *advice = faulty_advice(recording);

	assert_int_equal(advice->ruled_out.n, 0);
	assert_matches(advice_unchecked(advice, "division"), "^may cost up to 84%");
	assert_near(advice->unjudged.at[0].share, 0.84, 1e-6);
	assert_string_equal(advice->unjudged.at[0].cause, "it has a filter");
	assert_true(is_inconclusive(advice));
	advice_free(advice);
	(void)state;
}

static void the_limits_are_the_least_gain_and_a_fifth(void **state)
{
	static const struct {
		double reported;
		size_t ruled_out;
		bool inconclusive;
	} cases[] = {
		{ 1.04, 3, false }, { 1.06, 0, false }, { 1.24, 0, false }, { 1.26, 0, true }
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		struct advice *advice = faulty_advice(healthy(cases[i].reported));

		assert_int_equal(advice->ruled_out.n, cases[i].ruled_out);
		assert_int_equal(is_inconclusive(advice), cases[i].inconclusive);
		advice_free(advice);
	}
	(void)state;
}

static void work_that_outlives_the_program_rules_nothing_out(void **state)
{
	struct recording *recording = healthy(1);

	recording->outliving = 1;

	struct advice *advice = faulty_advice(recording);

	assert_int_equal(advice->ruled_out.n, 0);
	assert_matches(advice_unchecked(advice, "division"), "still at work");
	assert_true(is_inconclusive(advice));
	advice_free(advice);
	(void)state;
}

static void an_outbid_pathology_is_not_ruled_out(void **state)
{
	struct advice *advice = faulty_advice(
		FAULTY_RUN({ 100, 0, 1, "work:3", .rate = FAULT_SHARING + FAULT_DIVISION }));

	assert_int_equal(advice->findings.n, 1);
	assert_matches(advice_unchecked(advice, "division"), "up to 7.%");
	assert_int_equal(advice->ruled_out.n, 1);
	advice_free(advice);
	(void)state;
}

static void costs_are_shares_of_the_whole_run(void **state)
{
	struct recording *recording =
		FAULTY_RUN({ 100, 0, 1, "work:3", .rate = FAULT_DIVISION },
			   { 100, 1, 1.5, "nanosleep! work:4", .wait = WAIT_SLEEP });
	struct advice *advice = faulty_advice(recording);

	/* A second that gets four times as fast saves half of the run. */
	assert_near(advice->findings.at[0].cost.expected, 0.5, 0.01);
	assert_near(advice->findings.at[0].speedup, 2, 0.04);
	assert_near(advice->costs.at[0].cost.expected, 0.5, 0.01);
	advice_free(advice);
	(void)state;
}

static void expect_hint(struct recording *recording, const char *hint)
{
	struct advice *advice = faulty_advice(recording);

	assert_true(advice->too_few_samples);
	assert_matches(advice->why_too_few, hint);
	advice_free(advice);
}

static void too_few_samples_name_their_cause(void **state)
{
	struct recording *brief[6];

	for (size_t i = 0; i < G_N_ELEMENTS(brief); i++)
		brief[i] = FAULTY_RUN({ 100, 0, 0.05, .frames = "work:3" });
	brief[1]->user_seconds = 2;
	brief[1]->why_unsampled = g_strdup("it is setuid");
	brief[2]->outliving = 1;
	brief[3]->attached = true;
	brief[4]->exit_status = 2;
	brief[5]->part = g_strdup("thread 7");
	expect_hint(brief[0], "more work");
	expect_hint(brief[1], "^it is setuid$");
	expect_hint(brief[2], "ended before");
	expect_hint(brief[3], "watch .* longer");
	expect_hint(brief[4], "ended early");
	expect_hint(brief[5], "larger part");
	expect_hint(FAULTY_RUN({ 100, 0, 2, "nanosleep! main:3", .wait = WAIT_SLEEP }),
		    "100% of the run waiting for a sleep");
	(void)state;
}

static void without_a_model_there_is_still_an_account(void **state)
{
	struct recording *recording = healthy(1);
	struct advice *advice;

	assert_int_equal(advice_new(&advice, recording, NULL, &(struct advice_options){ 0 }), 0);
	assert_near(advice->account->hot_spots.at[0].share, 1, 1e-6);
	assert_true(is_inconclusive(advice));
	advice_free(advice);
	recording_free(recording);
	(void)state;
}

/* Merged runs are one run with all their time. */
static void merging_adds_up_unjudged_time(void **state)
{
	GRand *random = g_rand_new_with_seed(3);

	for (int round = 0; round < 40; round++) {
		struct merge merge = { 0 };
		int runs = g_rand_int_range(random, 2, 9);
		double unsampled = 0;

		for (int i = 0; i < runs; i++) {
			double more = g_rand_int_range(random, 0, 4) ? 0 : g_rand_double(random);

			unsampled += more;
			merge_add(&merge, faulty_advice(healthy(1 + more)), "run");
		}

		struct advice *all = merge_finish(&merge);

		assert_near(all->abstained_share, unsampled / (runs + unsampled), 1e-6);
		assert_near(all->account->unjudged, all->abstained_share, 1e-6);
		assert_int_equal(all->ruled_out.n, unsampled / runs <= 0.05 ? 3 : 0);
		advice_free(all);
	}
	g_rand_free(random);
	(void)state;
}

static void a_cost_that_is_small_in_the_merge_is_ruled_out(void **state)
{
	struct merge merge = { 0 };

	merge_add(&merge,
		  faulty_advice(FAULTY_RUN({ 100, 0, 0.2, "scale:9", .rate = FAULT_DIVISION },
					   { 100, 0.2, 6, .frames = "work:3" })),
		  "a");
	merge_add(&merge, faulty_advice(healthy(1)), "b");

	struct advice *all = merge_finish(&merge);

	assert_int_equal(all->findings.n, 0);
	assert_near(all->costs.at[0].cost.expected, 0.75 * 0.2 / 7, 0.002);
	assert_int_equal(all->ruled_out.n, 3);
	advice_free(all);
	(void)state;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(unsampled_time_rules_nothing_out),
		cmocka_unit_test(the_limits_are_the_least_gain_and_a_fifth),
		cmocka_unit_test(work_that_outlives_the_program_rules_nothing_out),
		cmocka_unit_test(an_outbid_pathology_is_not_ruled_out),
		cmocka_unit_test(costs_are_shares_of_the_whole_run),
		cmocka_unit_test(too_few_samples_name_their_cause),
		cmocka_unit_test(without_a_model_there_is_still_an_account),
		cmocka_unit_test(merging_adds_up_unjudged_time),
		cmocka_unit_test(a_cost_that_is_small_in_the_merge_is_ruled_out),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
