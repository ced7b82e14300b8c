/* A long run of a large program: its totals stay true in bounded memory. */
#include "tests/support/unit.h"

#include "collector/sites.h"

#define PERIOD 0.02

enum {
	SAMPLES = 120000,
	THREADS = 40,
	DEPTH = 12,
	ROOTS = 2,
	TIMED = 0, /* an event that is counted with each sample, */
	LATE,	   /* and one that is counted at the end */
};

static const double run_seconds = SAMPLES * PERIOD / THREADS;

/* No two backtraces are alike. The first quarter of the run is under one root, the rest under
 * another, and only the first quarter has the timed event. */
static void run(struct tally *tally, GRand *random)
{
	for (int i = 0; i < SAMPLES; i++) {
		struct backtrace backtrace = { .depth = DEPTH };
		struct sample sample = { .pid = 1, .tid = 1 + i % THREADS, .seconds = PERIOD };
		bool early = i < SAMPLES / 4;

		for (size_t depth = 0; depth < DEPTH; depth++)
			backtrace.code[depth] =
				(struct code_address){ 1, g_rand_int_range(random, 0, 3000) };
		backtrace.code[DEPTH - 1].offset = !early;

		size_t site = tally_sample(tally, &(struct site_kind){ 0 }, &backtrace, &sample,
					   run_seconds * (i + THREADS) / SAMPLES);

		tally_add(tally, site, TIMED, early);
	}
	tally_set_focus(tally, NONE);
	for (size_t i = 0; i < tally->sites.n; i++)
		tally_add(tally, i, LATE, tally->sites.at[i].running);
}

static double count_in(const struct moment *moment, size_t event)
{
	ARRAY_EACH(count, moment->counts)
		if (count->event == event)
			return count->amount;
	return 0;
}

static void totals_stay_true(void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	struct recording *recording = g_new0(struct recording, 1);
	struct tally tally = { .events = &recording->events };
	double under[ROOTS] = { 0 }, in_thread = 0, early = 0, timed = 0;

	(void)state;
	g_random_set_seed(1);
	event_table_add(&recording->events, &(struct event){ .name = "timed" });
	event_table_add(&recording->events, &(struct event){ .name = "late" });
	run(&tally, random);
	tally_move_moments(&tally, recording);
	assert_in_range(tally.sites.n, 2500, 7000);
	assert_in_range(recording->moments.n, tally.sites.n, 11500);
	ARRAY_EACH(site, tally.sites) {
		assert_int_equal(site->depth, DEPTH);
		under[site->backtrace[DEPTH - 1].offset] += site->running / PERIOD / SAMPLES;
	}
	assert_near(under[0], 0.25, 0.01);
	assert_near(under[1], 0.75, 0.01);
	ARRAY_EACH(moment, recording->moments) {
		double before = (run_seconds / 4 - moment->start) / (moment->end - moment->start);

		in_thread += moment->thread < THREADS / 4 ? moment->running : 0;
		early += CLAMP(before, 0, 1) * moment->running;
		timed += CLAMP(before, 0, 1) * count_in(moment, TIMED);
		assert_near(count_in(moment, LATE), moment->running, 1e-3 * moment->running);
	}
	assert_near(in_thread / PERIOD / SAMPLES, 0.25, 0.03);
	assert_near(early / PERIOD / SAMPLES, 0.25, 0.01);
	assert_near(timed / SAMPLES, 0.25, 0.01);
	tally_clear(&tally);
	recording_free(recording);
}

/* The ledger adds its counts some samples later. */
static void a_focus_outlasts_merging(void **state)
{
	struct moments moments = { 0 };
	struct recording *recording = g_new0(struct recording, 1);
	size_t earlier[2] = { NONE, NONE };

	(void)state;
	for (size_t i = 0; i < 30000; i++) {
		struct sample sample = { .pid = 1, .tid = 1, .seconds = PERIOD };
		size_t id = moments_add(&moments, &sample, (double)(i + 1) * PERIOD, i % 2, 2);
		const struct moment *found = moments_find(&moments, earlier[i % 2]);
		double time = ((double)i - 1.5) * PERIOD;

		assert_true(i < 2 ? !found
				  : found->stack == i % 2 && found->start < time &&
					    found->end > time);
		earlier[i % 2] = id;
	}
	assert_true(moments.all.n < 5000);
	moments_move(&moments, recording);
	recording_free(recording);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(totals_stay_true),
		cmocka_unit_test(a_focus_outlasts_merging),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
