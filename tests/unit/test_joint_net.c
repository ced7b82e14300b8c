/* Hardware counters beside the probe, on made-up sweeps: when they are used, and what happens where
 * they are missing. */
#include "tests/support/unit.h"

#include <math.h>
#include <stdio.h>

#include "advisor/advice.h"
#include "advisor/growth.h"
#include "models/model_file.h"
#include "tests/support/made_sweep.h"
#include "tests/support/planted.h"
#include "trainer/counter_selection.h"
#include "trainer/dataset.h"
#include "workflow/model_choice.h"

enum {
	COUNTERS = 4, /* they follow the planted events; counter i shows fault i */
	EVENTS = PLANTED_EVENTS + COUNTERS,
	SEEN_BY_BOTH = 0,
	SEEN_BY_COUNTERS = 1,
};

static struct model *model;

static void add_counters(struct event_table *events)
{
	for (int i = 0; i < COUNTERS; i++) {
		g_autofree char *name = g_strdup_printf("pmu:c%d", i);

		event_table_add(events, &(struct event){ .name = name,
							 .source = SOURCE_PMU,
							 .denominator = i ? "pmu:c0" : NULL,
							 .scale = 1000,
							 .unit = "per 1,000" });
	}
}

/* The probe is blind to the second fault. Counters that are no use show nothing at all. */
static struct sweep *sweep_with_counters(unsigned seed, bool of_use)
{
	struct sweep *sweep = planted_sweep("e", seed);
	GRand *random = g_rand_new_with_seed(seed);

	add_counters(&sweep->events);
	ARRAY_EACH(row, sweep->rows) {
		/* Ten families of each pathology. */
		g_autofree char *family = row->family;

		row->family = g_strdup_printf("%s-%u", family, row->variant % 2);
		row->counts = g_renew(float, row->counts, EVENTS + 1);
		for (int i = 0; i < COUNTERS; i++)
			row->counts[PLANTED_EVENTS + i] =
				of_use ? row->counts[i]
				       : (float)g_rand_double_range(random, 0.5, 1.5);
		row->counts[SEEN_BY_COUNTERS] = (float)g_rand_double_range(random, 0.5, 1.5);
	}
	g_rand_free(random);
	return sweep;
}

/* Frees the sweep. The model has been through a file. */
static struct model *train(struct sweep *sweep)
{
	struct train_options options = planted_training();
	struct model *fitted, *read;

	assert_int_equal(model_train(&fitted, sweep, &options), 0);

	g_autofree char *text = model_file_format(fitted, NULL);

	assert_int_equal(model_file_parse(&read, NULL, text, strlen(text), "it"), 0);
	model_free(fitted);
	sweep_free(sweep);
	return read;
}

static int train_once(G_GNUC_UNUSED void **state)
{
	model = train(sweep_with_counters(1, true));
	return 0;
}

static int forget(G_GNUC_UNUSED void **state)
{
	model_free(model);
	return 0;
}

static struct recording *recording_with_counters(void)
{
	struct recording *recording = planted_recording("e");

	recording->sources |= SOURCE_PMU;
	add_counters(&recording->events);
	return recording;
}

/* Returns its counters. */
static float *add_region(struct recording *recording, const char *name, int fault, double seconds)
{
	struct region *region = planted_region(recording, name, fault, seconds);
	float *counts = region->counts = g_renew(float, region->counts, EVENTS + 1);

	for (int i = 0; i < COUNTERS; i++)
		counts[PLANTED_EVENTS + i] = counts[i];
	counts[SEEN_BY_COUNTERS] = (float)(10 * seconds);
	return counts + PLANTED_EVENTS;
}

static struct advice *judge(const struct recording *recording, unsigned sources)
{
	const struct advice_options options = { .least_gain = 0.05, .sources = sources };
	struct advice *advice;

	assert_int_equal(advice_new(&advice, recording, model, &options), 0);
	return advice;
}

static void counters_are_used_where_they_help(G_GNUC_UNUSED void **state)
{
	const struct counter_trial *trial = &model->counter_trial;
	const struct net *net = model_net(model, SOURCE_ALL, ACCESS_USER);
	struct recording *recording = recording_with_counters();

	assert_true(trial->used && trial->error_with < trial->error_without / 2);
	assert_int_equal(net->sources, SOURCE_PMU | SOURCE_PROBE);
	assert_true(net_head(net, "harmless")->counter_weight == 0);
	add_region(recording, "hidden", SEEN_BY_COUNTERS, 0.5);
	add_region(recording, "fine", PLANTED_HEALTHY, 0.5);

	struct advice *with = judge(recording, SOURCE_ALL),
		      *without = judge(recording, SOURCE_PROBE);

	assert_int_equal(with->findings.n, 1);
	assert_string_equal(with->findings.at[0].evidence.at[0].event, "pmu:c1");
	assert_string_equal(with->findings.at[0].evidence.at[0].unit, "per second");
	assert_near(with->findings.at[0].evidence.at[0].value, 200, 0.01);
	assert_int_equal(with->notes.n, 0);
	assert_int_equal(without->findings.n, 0);
	advice_free(with);
	advice_free(without);
	recording_free(recording);
}

static unsigned sources_opened(struct model *trained, unsigned sources)
{
	g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
	g_autofree char *path = g_build_filename(folder, "model", NULL);
	struct model_chooser *chooser;
	struct model_choice choice;

	assert_int_equal(model_file_save(path, trained, NULL), 0);
	assert_int_equal(model_chooser_new(&chooser, path, NULL), 0);
	assert_int_equal(model_choose(chooser, &trained->cpu, sources, ACCESS_USER, &choice), 0);
	model_chooser_free(chooser);
	assert_int_equal(remove(path) || remove(folder), 0);
	return choice.sources;
}

static void counters_that_do_not_help_stay_shut(G_GNUC_UNUSED void **state)
{
	struct model *trained = train(sweep_with_counters(2, false));

	assert_int_equal(trained->counter_trial.lineages, 10 * PLANTED_SUBJECTS);
	assert_false(trained->counter_trial.used);
	assert_false(sources_opened(trained, SOURCE_ALL) & SOURCE_PMU);
	assert_true(sources_opened(trained, SOURCE_PMU) & SOURCE_PMU);
	assert_true(sources_opened(model, SOURCE_ALL) & SOURCE_PMU);
	model_free(trained);
}

static void a_row_that_lacks_a_counter_is_judged_without_any(G_GNUC_UNUSED void **state)
{
	struct recording *recording = recording_with_counters();

	add_region(recording, "uncounted", SEEN_BY_BOTH, 0.3)[COUNTERS - 1] = NAN;
	add_region(recording, "fine", PLANTED_HEALTHY, 0.7);

	struct advice *all = judge(recording, SOURCE_ALL), *plain = judge(recording, SOURCE_PROBE);

	assert_int_equal(all->findings.n, 1);
	assert_near(all->findings.at[0].cost.expected, plain->findings.at[0].cost.expected, 1e-9);
	assert_string_equal(all->findings.at[0].evidence.at[0].event, "e0");
	assert_true(g_str_has_prefix(all->notes.at[0], "30% of the CPU time was judged without"));
	assert_non_null(strstr(advice_unchecked(all, "second"), "only hardware counters show it"));
	assert_false(advices_share_model(all, plain));
	advice_free(all);

	recording->regions.at[1].counts[PLANTED_EVENTS] = NAN;
	all = judge(recording, SOURCE_ALL);
	assert_true(g_str_has_prefix(all->notes.at[0], "100% "));
	assert_int_equal(all->sources, SOURCE_PROBE);
	assert_true(advices_share_model(all, plain));
	advice_free(all);
	advice_free(plain);
	recording_free(recording);
}

static void with_counters_alone_such_a_row_is_unjudged(G_GNUC_UNUSED void **state)
{
	struct recording *recordings[] = { recording_with_counters(), planted_recording("e") };

	add_region(recordings[0], "uncounted", SEEN_BY_BOTH, 0.5)[COUNTERS - 1] = NAN;
	add_region(recordings[0], "fine", PLANTED_HEALTHY, 0.5);
	planted_region(recordings[1], "none opened", SEEN_BY_BOTH, 1);
	for (int i = 0; i < 2; i++) {
		struct advice *advice = judge(recordings[i], SOURCE_PMU);

		assert_near(advice->abstained_share, i ? 1 : 0.5, 1e-6);
		assert_non_null(strstr(advice->unjudged.at[0].cause, "hardware counters"));
		assert_int_equal(advice->findings.n + advice->ruled_out.n, 0);
		advice_free(advice);
		recording_free(recordings[i]);
	}
}

static void a_few_uncounted_regions_do_not_spoil_their_pool(G_GNUC_UNUSED void **state)
{
	for (int uncounted = 2; uncounted <= 50; uncounted += 48) {
		struct recording *recording = recording_with_counters();

		for (int i = 0; i < 100; i++) {
			float *counters = add_region(recording, "small", SEEN_BY_COUNTERS, 0.005);

			counters[1] = i < uncounted ? NAN : counters[1];
		}

		struct advice *advice = judge(recording, SOURCE_PMU);

		assert_int_equal(advice->findings.n, uncounted == 2);
		advice_free(advice);
		recording_free(recording);
	}
}

/* Gives the region's counter of the fault that standard error. */
static struct advice *judge_with_error(int fault, int counter, float error, unsigned sources)
{
	struct recording *recording = recording_with_counters();

	add_region(recording, "it", fault, 1);
	recording->regions.at[0].errors = g_new0(float, EVENTS + 1);
	recording->regions.at[0].errors[PLANTED_EVENTS + counter] = error;

	struct advice *advice = judge(recording, sources);

	recording_free(recording);
	return advice;
}

static void errors_of_counting_limit_what_is_said(G_GNUC_UNUSED void **state)
{
	struct advice *all[] = {
		judge_with_error(SEEN_BY_COUNTERS, 1, 0, SOURCE_ALL),
		judge_with_error(SEEN_BY_COUNTERS, 1, 100, SOURCE_ALL),
		judge_with_error(SEEN_BY_COUNTERS, 1, 195, SOURCE_ALL),
		judge_with_error(PLANTED_HEALTHY, 1, 0, SOURCE_ALL),
		judge_with_error(PLANTED_HEALTHY, 1, 100, SOURCE_ALL),
		judge_with_error(SEEN_BY_BOTH, 0, 195, SOURCE_ALL),
	};

	assert_true(all[1]->findings.at[0].cost.low < all[0]->findings.at[0].cost.low - 0.02);
	assert_int_equal(all[2]->findings.n, 0);
	assert_null(advice_unchecked(all[3], "second"));
	assert_non_null(advice_unchecked(all[4], "second"));
	assert_true(advice_found(all[5], "first")); /* the probe sees it anyway */
	for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
		advice_free(all[i]);
}

static void training_reads_no_missing_counter(G_GNUC_UNUSED void **state)
{
	struct sweep *sweep = sweep_with_counters(1, true);

	for (size_t r = 0; r < sweep->rows.n; r++) {
		if (r % 10 == 0)
			sweep->rows.at[r].counts[PLANTED_EVENTS] = NAN;
		if (r % 2)
			sweep->rows.at[r].counts[EVENTS - 1] = NAN;
	}

	struct dataset *dataset = dataset_new(sweep, METHOD_RECORDED, SOURCE_PMU, NULL, NULL);

	assert_int_equal(dataset->inputs.n, COUNTERS - 1);
	assert_int_equal(dataset->rows.n, sweep->rows.n * 9 / 10);
	dataset_free(dataset);
	sweep_free(sweep);
}

/* Events 0 to 2 follow the first fault alike. Event 3 has the second, hidden under what event 4
 * counts; event 5 would show it plainly. */
static void selection_finds_differences_and_minds_flags(G_GNUC_UNUSED void **state)
{
	static const struct subject subjects[] = { { .pathology = "p0" }, { .pathology = "p1" } };
	const struct train_options options = { subjects, .n_subjects = 2 };
	struct sweep *sweep = made_sweep((struct made_shape){ 12, 8, 1, 1000, .seed = 1 });
	struct event_table counters = { 0 };

	sweep->events.at[1].flags = EVENT_PRECISE;
	sweep->events.at[5].flags = EVENT_UNSAMPLED | EVENT_PRECISE;
	ARRAY_EACH(row, sweep->rows) {
		float *counts = row->counts;

		counts[0] = counts[1] = counts[2] *= made_fault(row) == 0 ? 100 : 1;
		counts[3] = 2 * counts[4] + (made_fault(row) == 1 ? 0.3F : 0) + counts[3] / 1000;
		counts[5] = made_fault(row) == 1;
	}
	select_counters(&counters, sweep, &options, 3);
	assert_int_equal(counters.n, 3);
	assert_int_not_equal(event_table_find(&counters, "pmu:e1"), NONE);
	assert_int_not_equal(event_table_find(&counters, "pmu:e4"), NONE);

	struct event *minuend = &counters.at[event_table_find(&counters, "pmu:e3")];

	assert_string_equal(minuend->partner, "pmu:e4");
	g_clear_pointer(&minuend->partner, g_free);
	pair_counters(&counters, sweep, &options);
	assert_string_equal(minuend->partner, "pmu:e4");
	event_table_clear(&counters);
	sweep_free(sweep);
}

/* Two families of a fault are too few to search for pairs. */
static void twins_that_are_both_selected_become_partners(G_GNUC_UNUSED void **state)
{
	struct sweep *sweep = made_sweep((struct made_shape){ 12, 2, 1, 20, .seed = 1 });
	struct event_table counters = { 0 };

	ARRAY_EACH(row, sweep->rows)
		row->counts[3] = 2 * row->counts[4] + (made_fault(row) == 1 ? 0.3F : 0);
	for (size_t e = 2; e <= 4; e++)
		event_table_add(&counters, &sweep->events.at[e]);
	pair_counters(&counters, sweep, &(struct train_options){ 0 });
	assert_null(counters.at[0].partner);
	assert_null(counters.at[1].partner);
	assert_string_equal(counters.at[2].partner, "pmu:e3");
	event_table_clear(&counters);
	sweep_free(sweep);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(counters_are_used_where_they_help),
		cmocka_unit_test(counters_that_do_not_help_stay_shut),
		cmocka_unit_test(a_row_that_lacks_a_counter_is_judged_without_any),
		cmocka_unit_test(with_counters_alone_such_a_row_is_unjudged),
		cmocka_unit_test(a_few_uncounted_regions_do_not_spoil_their_pool),
		cmocka_unit_test(errors_of_counting_limit_what_is_said),
		cmocka_unit_test(training_reads_no_missing_counter),
		cmocka_unit_test(selection_finds_differences_and_minds_flags),
		cmocka_unit_test(twins_that_are_both_selected_become_partners),
	};

	return cmocka_run_group_tests(tests, train_once, forget);
}
