/* Made-up programs, sampled at random, whose true times are known. */
#include <gsl/gsl_randist.h>

#include "advisor/function_diff.h"
#include "tests/support/unit.h"

enum {
	FUNCTIONS = 60,
	TRIALS = 400,
};

static struct account *run_of(double seconds, double samples)
{
	struct account *account = g_new0(struct account, 1);

	account->seconds = seconds;
	account->samples = samples;
	return account;
}

static void add(struct account *account, const char *module, const char *name, double seconds)
{
	double share = seconds / account->seconds, samples = share * account->samples;

	*ARRAY_ADD(account->functions) = (struct function_time){
		.frame = { .function = g_strdup(name), .module = g_strdup(module) },
		.self = share,
		.total = share,
		.self_samples = samples,
		.total_samples = samples,
	};
}

/* Function k takes 1/(k + 1) seconds, and "f3" `factor` times that. */
static struct account *sampled(gsl_rng *random, double rate, double factor)
{
	struct account *account = run_of(5, 5 * rate);

	for (int k = 0; k < FUNCTIONS; k++) {
		g_autofree char *name = g_strdup_printf("f%d", k);
		unsigned samples = gsl_ran_poisson(random, rate * (k == 3 ? factor : 1) / (k + 1));

		if (samples)
			add(account, "app", name, samples / rate);
	}
	return account;
}

/* Those that changed, as "faster:f3 slower:f7". Frees the accounts. */
static char *changed(struct account *before, struct account *after)
{
	struct function_changes changes = { 0 };
	GString *text = g_string_new(NULL);

	functions_compare(&changes, (struct scaled_account){ before, 1 },
			  (struct scaled_account){ after, 1 });
	ARRAY_EACH(change, changes)
		if (function_change_main(change)->trend)
			g_string_append_printf(text, "%s%s:%s", text->len ? " " : "",
					       trend_name(function_change_main(change)->trend),
					       change->frame->function);
	ARRAY_FREE(changes);
	account_free(before);
	account_free(after);
	return g_string_free(text, FALSE);
}

static void expect(struct account *before, struct account *after, const char *wanted)
{
	g_autofree char *text = changed(before, after);

	assert_string_equal(text, wanted);
}

static double share_of_trials(double rate_before, double rate_after, double factor,
			      const char *wanted)
{
	gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
	unsigned hits = 0;

	for (int trial = 0; trial < TRIALS; trial++) {
		struct account *before = sampled(random, rate_before, 1);
		g_autofree char *text = changed(before, sampled(random, rate_after, factor));

		hits += g_str_equal(text, wanted);
	}
	gsl_rng_free(random);
	return (double)hits / TRIALS;
}

static void an_unchanged_program_is_not_called_changed(G_GNUC_UNUSED void **state)
{
	static const double rates[][2] = {
		{ 20, 20 }, { 250, 250 }, { 100, 4000 }, { 4000, 30 }, { 1e6, 1e6 }
	};

	for (size_t i = 0; i < G_N_ELEMENTS(rates); i++)
		assert_true(share_of_trials(rates[i][0], rates[i][1], 1, "") >=
			    1 - FUNCTION_FALSE_ALARM_RATE);
}

static void a_change_is_found_once_the_samples_suffice(G_GNUC_UNUSED void **state)
{
	assert_true(share_of_trials(1000, 1000, 2, "slower:f3") > 0.97);
	assert_true(share_of_trials(1000, 250, 0.2, "faster:f3") > 0.97);
	assert_true(share_of_trials(250, 250, 0, "faster:f3") > 0.97);
	assert_true(share_of_trials(1e5, 1e5, 1.15, "slower:f3") > 0.97);
	assert_true(share_of_trials(20, 20, 2, "") > 0.9);
	assert_true(share_of_trials(1e6, 1e6, 1.03, "") > 0.97);
}

static void functions_are_paired_across_builds(G_GNUC_UNUSED void **state)
{
	struct account *before = run_of(4, 4000), *after = run_of(4, 4000);

	add(before, "old/app", "parse", 1);
	add(before, "old/app", "step(int)", 1);
	add(before, "old/app", "hash", 1);
	add(before, "libz.so", "init", 0.9);
	add(before, "old/app", "init", 0.1);
	add(after, "new/app-fixed", "parse", 1);
	add(after, "new/app-fixed", "step(long)", 1);
	add(after, "new/app-fixed", "hash.constprop.0", 0.5);
	add(after, "new/app-fixed", "init", 0.1);
	add(after, "libz.so", "init", 0.9);
	expect(before, after, "faster:hash.constprop.0");
}

static void time_that_went_unsampled_was_not_saved(G_GNUC_UNUSED void **state)
{
	for (int unsampled = 0; unsampled < 2; unsampled++) {
		struct account *before = run_of(2, 2000), *after = run_of(2, 2000);

		add(before, "app", "work", 2);
		add(after, "app", "work", 0.4);
		after->unjudged = unsampled ? 0.8 : 0;
		expect(before, after, unsampled ? "" : "faster:work");
	}
}

static void a_function_that_took_in_its_callee_goes_by_its_total(G_GNUC_UNUSED void **state)
{
	struct account *before = run_of(2, 2000), *after = run_of(1, 1000);

	add(before, "app", "callee", 1.8);
	add(before, "app", "caller", 0.2);
	before->functions.at[1].total = 1;
	before->functions.at[1].total_samples = 2000;
	add(after, "app", "caller", 1);
	expect(before, after, "faster:callee faster:caller");
}

/* A JSON report may hold any number. */
static void absurd_numbers_are_survived(G_GNUC_UNUSED void **state)
{
	static const double odd[] = { NAN, -1, 0, 1e-300, 0.5, 1e300 };
	const size_t n = G_N_ELEMENTS(odd);

	for (size_t i = 0; i < n * n * n * n; i++) {
		struct account *before = run_of(1, 1000),
			       *after = run_of(odd[i % n], odd[i / n % n]);
		struct function_changes changes = { 0 };

		add(before, "app", "work", 1);
		add(after, "app", "work", 1);
		after->functions.at->self = odd[i / n / n % n];
		after->functions.at->self_samples = odd[i / n / n / n];
		functions_compare(&changes, (struct scaled_account){ before, 1 },
				  (struct scaled_account){ after, 1 });
		assert_int_equal(changes.n, 1);
		assert_near(changes.at->self.p, 0.5, 0.5);
		ARRAY_FREE(changes);
		account_free(before);
		account_free(after);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_unchanged_program_is_not_called_changed),
		cmocka_unit_test(a_change_is_found_once_the_samples_suffice),
		cmocka_unit_test(functions_are_paired_across_builds),
		cmocka_unit_test(time_that_went_unsampled_was_not_saved),
		cmocka_unit_test(a_function_that_took_in_its_callee_goes_by_its_total),
		cmocka_unit_test(absurd_numbers_are_survived),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
