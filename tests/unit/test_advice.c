#include "tests/support/unit.h"

#include <math.h>

#include "advisor/advice.h"
#include "advisor/coverage.h"
#include "tests/support/planted.h"
#include "tests/support/stopped.h"

static struct model *model;

static int train(void **state)
{
	struct sweep *sweep = planted_sweep("e", 1);
	struct train_options options = planted_training();
	int err = model_train(&model, sweep, &options);

	sweep_free(sweep);
	(void)state;
	return err;
}

static int forget(void **state)
{
	model_free(model);
	(void)state;
	return 0;
}

/* Frees the recording. */
static struct advice *judge(struct recording *recording)
{
	const struct advice_options options = { .least_gain = 0.05, .sources = SOURCE_ALL };
	struct advice *advice;

	assert_int_equal(advice_new(&advice, recording, model, &options), 0);
	recording_free(recording);
	return advice;
}

static void two_faults_give_two_findings_by_gain(void **state)
{
	struct recording *recording = planted_recording("e");

	planted_region(recording, "minor", 0, 0.2);
	planted_region(recording, "major", 1, 0.5);
	planted_region(recording, "fine", PLANTED_HEALTHY, 0.3);

	struct advice *advice = judge(recording);
	const struct finding *first = advice->findings.at;

	assert_int_equal(advice->findings.n, 2);
	assert_string_equal(first->pathology, "second");
	assert_string_equal(first->place.function, "major");
	assert_string_equal(first->evidence.at[0].event, "e1");
	assert_near(first->time_share, 0.5, 1e-6);
	assert_true(first->speedup_low <= 1.6 && 1.6 <= first->speedup_high); /* half, 4x faster */
	assert_string_equal(first[1].place.function, "minor");
	assert_string_equal(advice->not_checked.at[0].pathology, "harmless");
	advice_free(advice);
	(void)state;
}

static void a_thinly_spread_fault_adds_up(void **state)
{
	struct recording *recording = planted_recording("e");

	for (int i = 0; i < 80; i++)
		planted_region(recording, "small", 0, 0.005);
	planted_region(recording, "fine", PLANTED_HEALTHY, 0.6);

	struct advice *advice = judge(recording);

	assert_int_equal(advice->findings.n, 1);
	assert_int_equal(advice->findings.at[0].functions, 80);
	assert_near(advice->findings.at[0].time_share, 0.4, 1e-6);
	advice_free(advice);
	(void)state;
}

static void idle_time_is_left_out_and_small_gains_are_hidden(void **state)
{
	struct recording *recording = planted_recording("e");

	planted_region(recording, "slight", 0, 0.03);
	planted_region(recording, "fine", PLANTED_HEALTHY, 0.97)->blocked = 50;

	struct advice *advice = judge(recording);

	assert_int_equal(advice->findings.n, 0);
	assert_int_equal(advice->hidden, 1);
	assert_string_equal(advice->costs.at[0].pathology, "first");
	assert_near(advice->costs.at[0].cost.expected, 0.75 * 0.03, 0.005);
	advice_free(advice);
	(void)state;
}

static void a_short_run_rules_nothing_out(void **state)
{
	struct recording *recording = planted_recording("e");

	planted_region(recording, "brief", PLANTED_HEALTHY, 0.005);

	struct advice *advice = judge(recording);

	assert_true(advice->too_few_samples);
	assert_int_equal(advice->ruled_out.n, 0);
	advice_free(advice);
	(void)state;
}

/* The net learned a cost under 3% as none. */
static void no_cost_is_known_to_be_nothing(void **state)
{
	for (int fine = 0; fine < 2; fine++) {
		const struct advice_options options = { .least_gain = fine ? 0.02 : 0.1,
							.sources = SOURCE_ALL };
		struct recording *recording = planted_recording("e");
		struct advice *advice;

		planted_region(recording, "fine", PLANTED_HEALTHY, 1);
		assert_int_equal(advice_new(&advice, recording, model, &options), 0);
		assert_int_equal(advice->ruled_out.n, fine ? 0 : 2);
		assert_true(coverage_stated_cost(advice->costs.at).high >= NET_LEAST_SHARE);
		advice_free(advice);
		recording_free(recording);
	}
	(void)state;
}

static void a_range_has_room_for_unjudged_time(void **state)
{
	struct recording *recording = planted_recording("e");
	struct region *strange = planted_region(recording, "strange", 0, 1);

	for (size_t e = 0; e < PLANTED_EVENTS; e++)
		strange->counts[e] = 1e6F;
	planted_region(recording, "slow", 0, 1);

	struct advice *advice = judge(recording);

	assert_true(advice->findings.at[0].cost.expected < 0.5);
	assert_true(advice->findings.at[0].cost.high >= 0.75);
	advice_free(advice);
	(void)state;
}

static void abstains_on_unknown_code(void **state)
{
	struct recording *recording = planted_recording("e");
	struct region *region = planted_region(recording, "strange", 0, 1);

	for (size_t e = 0; e < PLANTED_EVENTS; e++)
		region->counts[e] = 1e6F;

	struct advice *advice = judge(recording);

	assert_int_equal(advice->findings.n + advice->ruled_out.n, 0);
	assert_near(advice->abstained_share, 1, 1e-6);
	advice_free(advice);
	(void)state;
}

static void withholds_what_counting_errors_could_flip(void **state)
{
	struct recording *recording = planted_recording("e");
	struct region *region = planted_region(recording, "noisy", 0, 1);

	region->errors = g_new0(float, PLANTED_EVENTS);
	region->errors[0] = region->counts[0] * 0.99F;

	struct advice *advice = judge(recording);

	assert_int_equal(advice->findings.n, 0);
	assert_matches(advice_unchecked(advice, "first"), "^may cost up to");
	advice_free(advice);
	(void)state;
}

static void payoffs_are_sound_for_any_mixture(void **state)
{
	GRand *random = g_rand_new_with_seed(5);

	for (int round = 0; round < 50; round++) {
		struct recording *recording = planted_recording("e");
		double shares = 0;

		for (int n = g_rand_int_range(random, 1, 12); n; n--)
			planted_region(recording, "f", g_rand_int_range(random, -1, 2),
				       exp(g_rand_double_range(random, -6, 1)));

		struct advice *advice = judge(recording);

		ARRAY_EACH(finding, advice->findings) {
			assert_true(1 <= finding->speedup_low &&
				    finding->speedup_low <= finding->speedup);
			assert_true(finding->speedup <= finding->speedup_high);
			assert_true(finding->speedup_low >= 1.05);
			assert_true(finding->cost.expected <= finding->time_share);
			shares += finding->cost.expected;
		}
		assert_true(shares <= 1 + 1e-9);
		advice_free(advice);
	}
	g_rand_free(random);
	(void)state;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(two_faults_give_two_findings_by_gain),
		cmocka_unit_test(a_thinly_spread_fault_adds_up),
		cmocka_unit_test(idle_time_is_left_out_and_small_gains_are_hidden),
		cmocka_unit_test(a_short_run_rules_nothing_out),
		cmocka_unit_test(no_cost_is_known_to_be_nothing),
		cmocka_unit_test(a_range_has_room_for_unjudged_time),
		cmocka_unit_test(abstains_on_unknown_code),
		cmocka_unit_test(withholds_what_counting_errors_could_flip),
		cmocka_unit_test(payoffs_are_sound_for_any_mixture),
	};

	return cmocka_run_group_tests(tests, train, forget);
}
