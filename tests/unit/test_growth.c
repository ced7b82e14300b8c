/* When a cost has surely grown: in baselines and in diff. */
#include <gsl/gsl_randist.h>
#include <stdlib.h>
#include <string.h>

#include "advisor/coverage.h"
#include "advisor/diff.h"
#include "advisor/growth.h"
#include "advisor/policy.h"
#include "report/advice_html.h"
#include "report/advice_json.h"
#include "report/advice_sarif.h"
#include "report/advice_text.h"
#include "report/wording.h"
#include "tests/support/unit.h"

#define FAULT "division"
#define RUN(seconds, samples, ...)                                                                 \
	run_of(seconds, samples, (const struct site[]){ __VA_ARGS__, { 0 } })

/* With "" as its function, the cost is no finding. */
struct site {
	const char *function;
	double share;
};

static struct cost wide(double share)
{
	return (struct cost){ share / 2, share, fmin(1.5 * share, 1) };
}

static struct advice *run_of(double seconds, double samples, const struct site *sites)
{
	struct advice *advice = g_new(struct advice, 1);
	double total = 0;

	*advice = (struct advice){ .seconds = seconds,
				   .whole = seconds,
				   .samples = samples,
				   .least_gain = 0.05,
				   .account = g_new0(struct account, 1) };
	for (; sites->function; sites++) {
		total += sites->share;
		if (!*sites->function)
			continue;

		struct finding *finding = ARRAY_ADD(advice->findings);

		finding->pathology = g_strdup(FAULT);
		finding->place.function = g_strdup(sites->function);
		finding_set_cost(finding, wide(sites->share));
	}
	coverage_of(advice, FAULT)->cost = wide(total);
	coverage_of(advice, FAULT)->noise = sqrt(total * (1 - total) / samples);
	coverage_settle(advice);
	return advice;
}

/* These two free both runs. */
static bool fails(struct advice *baseline, struct advice *run)
{
	struct policy policy = { .baseline = baseline };
	size_t denied = policy_apply(&policy, run);

	policy_clear(&policy);
	advice_free(run);
	return denied;
}

static void assert_diff(struct advice *before, struct advice *after, const char *wanted)
{
	g_autoptr(GString) kinds = g_string_new(NULL);
	struct diff diff;

	diff_init(&diff, before, after);
	ARRAY_EACH(change, diff.changes)
		g_string_append_printf(kinds, "%s ", change_name(change->kind));
	ARRAY_EACH(change, diff.costs)
		g_string_append_printf(kinds, "(%s) ", change_name(change->kind));
	assert_string_equal(g_strchomp(kinds->str), wanted);
	diff_clear(&diff);
	advice_free(before);
	advice_free(after);
}

static void what_leaves_a_cost_alone_passes(G_GNUC_UNUSED void **state)
{
	/* It crosses the edge of being a finding; the rest gets faster; the machine gets slower. */
	assert_false(fails(RUN(1, 1000, { "", 0.09 }), RUN(1, 1000, { "f", 0.11 })));
	assert_false(fails(RUN(3, 9000, { "f", 0.2 }), RUN(1, 3000, { "f", 0.6 })));
	assert_false(fails(RUN(1, 3000, { "f", 0.2 }), RUN(3, 9000, { "f", 0.2 })));
	/* It is renamed; it is joined; it grows by a trifle. */
	assert_false(fails(RUN(1, 1000, { "f", 0.4 }), RUN(1, 1000, { "g", 0.4 })));
	assert_false(fails(RUN(1, 1000, { "f", 0.2 }, { "g", 0.2 }), RUN(1, 1000, { "f", 0.4 })));
	assert_false(fails(RUN(1, 1e6, { "f", 0.2 }), RUN(1, 1e6, { "f", 0.22 })));
}

static void growth_fails(G_GNUC_UNUSED void **state)
{
	assert_true(fails(RUN(1, 250, { "", 0 }), RUN(1.18, 290, { "f", 0.15 })));
	assert_true(fails(RUN(1, 250, { "", 0 }), RUN(1.18, 290, { "", 0.15 })));
	assert_true(fails(RUN(1, 1000, { "f", 0.2 }), RUN(1.3, 1300, { "f", 0.38 })));
	assert_true(fails(RUN(1, 9000, { "f", 0.9 }), RUN(1.9, 9000, { "f", 0.947 })));
	/* In the whole run, this much would be within the noise. */
	assert_true(fails(RUN(1, 250, { "f", 0.5 }), RUN(1.18, 290, { "f", 0.42 }, { "g", 0.15 })));
}

static void another_model_must_exceed_the_ranges(G_GNUC_UNUSED void **state)
{
	struct advice *other = RUN(1, 9000, { "f", 0.2 });

	other->model_id = 7;
	assert_false(fails(other, RUN(1, 9000, { "f", 0.3 })));
	assert_true(fails(RUN(1, 9000, { "f", 0.2 }), RUN(1, 9000, { "f", 0.3 })));
}

static void unjudged_time_may_have_had_it(G_GNUC_UNUSED void **state)
{
	struct advice *partial = RUN(1, 9000, { "", 0 });

	partial->abstained_share = 0.15;
	assert_false(fails(partial, RUN(1, 9000, { "f", 0.15 })));
}

static void diff_says_only_what_is_sure(G_GNUC_UNUSED void **state)
{
	assert_diff(RUN(1, 500, { "f", 0.3 }), RUN(0.7, 350, { "", 0.01 }), "went");
	assert_diff(RUN(1, 500, { "f", 0.12 }), RUN(1, 500, { "", 0.09 }), "unsure");
	assert_diff(RUN(1, 500, { "", 0.09 }), RUN(1, 500, { "f", 0.12 }), "unsure");
	assert_diff(RUN(1, 500, { "", 0.01 }), RUN(1.4, 700, { "f", 0.3 }), "came");
	assert_diff(RUN(1, 500, { "f", 0.6 }), RUN(0.5, 250, { "f", 0.2 }), "shrank");
	assert_diff(RUN(0.5, 250, { "f", 0.2 }), RUN(1, 500, { "f", 0.6 }), "grew");
	assert_diff(RUN(1, 500, { "f", 0.3 }), RUN(1, 500, { "g", 0.3 }), "stayed");
	/* The rest of the program got slower. */
	assert_diff(RUN(1, 500, { "f", 0.3 }), RUN(10, 5000, { "", 0.03 }), "unsure");
	assert_diff(RUN(1, 500, { "", 0.01 }), RUN(1.4, 700, { "", 0.3 }), "(grew)");
}

static void sampling_alone_seldom_fails(G_GNUC_UNUSED void **state)
{
	gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
	unsigned alarms = 0, hits = 0, pairs = 2000;

	for (unsigned i = 0; i < pairs; i++) {
		double share = gsl_ran_flat(random, 0.05, 0.7);
		double first = gsl_ran_binomial(random, share, 250) / 250.0;
		double second = gsl_ran_binomial(random, share, 250) / 250.0;
		double added = gsl_ran_binomial(random, 0.15, 290) / 290.0;

		alarms += fails(RUN(1, 250, { "f", first }), RUN(1, 250, { "f", second }));
		hits += fails(RUN(1, 250, { "f", first }),
			      RUN(1.18, 290, { "f", second * (1 - added) }, { "g", added }));
	}
	assert_in_range(alarms, 0, pairs / 200);
	assert_in_range(hits, pairs * 99 / 100, pairs);
	gsl_rng_free(random);
}

static void a_large_cost_without_a_finding_is_a_suspicion(G_GNUC_UNUSED void **state)
{
	struct advice *runs[] = { RUN(1, 500, { "", 0.09 }), RUN(1, 500, { "f", 0.2 }),
				  RUN(1, 500, { "", 0.2 }) };
	struct advice *suspect = runs[2];
	struct level_rule allow = { FAULT, LEVEL_ALLOW };

	/* Whatever coverage_settle() makes of the range, it is not ruled out. */
	*ARRAY_ADD(suspect->not_checked) =
		(struct unchecked){ g_strdup(FAULT), g_strdup("unsure"), 0.3 };

	g_autofree char *words = wording_suspicion(suspect);

	assert_string_equal(words, FAULT " may cost about 20% of run time (10% to 30%)");
	policy_apply(&(struct policy){ .rules = { &allow, 1, 1 } }, suspect);
	for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
		assert_null(wording_suspicion(runs[i]));
		advice_free(runs[i]);
	}
}

static void growth_without_a_finding_is_in_every_format(G_GNUC_UNUSED void **state)
{
	struct policy policy = { .baseline = RUN(1, 500, { "", 0.01 }) };
	struct advice *run = RUN(1.4, 700, { "", 0.3 });

	assert_int_equal(policy_apply(&policy, run), 1);
	for (int format = 0; format < 4; format++) {
		char *text = NULL;
		size_t size;
		FILE *stream = open_memstream(&text, &size);

		if (format == 0)
			report_json(stream, run);
		else if (format == 1)
			report_text(stream, run, &(struct text_style){ 0 });
		else if (format == 2)
			report_sarif(stream, run);
		else
			assert_int_equal(report_html(stream, run, NULL), 0);
		fclose(stream);
		assert_non_null(strstr(text, format ? FAULT " has grown from about 1%"
						    : "\"denied\": true"));
		free(text);
	}
	policy_clear(&policy);
	advice_free(run);
}

static void a_vast_speed_up_has_no_upper_end(G_GNUC_UNUSED void **state)
{
	g_autofree char *open = wording_speedups(5, 33), *vast = wording_speedups(40, 200);

	assert_string_equal(open, "5.0x or more");
	assert_string_equal(vast, "10x or more");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(what_leaves_a_cost_alone_passes),
		cmocka_unit_test(growth_fails),
		cmocka_unit_test(another_model_must_exceed_the_ranges),
		cmocka_unit_test(unjudged_time_may_have_had_it),
		cmocka_unit_test(diff_says_only_what_is_sure),
		cmocka_unit_test(sampling_alone_seldom_fails),
		cmocka_unit_test(a_large_cost_without_a_finding_is_a_suspicion),
		cmocka_unit_test(growth_without_a_finding_is_in_every_format),
		cmocka_unit_test(a_vast_speed_up_has_no_upper_end),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
