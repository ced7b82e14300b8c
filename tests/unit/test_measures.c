/* What the probe measures of a burst as a whole, on made-up bursts of small loops. */
#include "tests/support/made_burst.h"

#include "collector/sites.h"

#define MEASURED(name) (((struct bench *)*state)->trace.measures[MEASURE_##name])
#define FAR (1 << 28)

static const struct line update = { OP_INTEGER, FLAGS, .address = CURSOR,
				    .access = STEP_LOAD | STEP_STORE },
			 clear = { OP_MOVE, .address = CURSOR, .access = STEP_STORE },
			 prefetch = { OP_PREFETCH, .address = CURSOR, .access = STEP_LOAD };

/* Sends each iteration's accesses to a random word of so many bytes. */
static void run_scattered(struct bench *bench, uint32_t bytes)
{
	uint64_t address = 0;

	for (struct step *step = bench->trace.steps; step < bench->trace.steps + BURST_ROOM;
	     step++) {
		if (!step->instruction->number)
			address = HEAP + g_rand_int(bench->random) % bytes / 8 * 8;
		step->load_address = step->store_address = address;
	}
	run_burst(bench);
}

static void chains_are_told_by_their_links(void **state)
{
	LOOP(8, fetch, scale, put, advance, again);
	assert_true(MEASURED(FOR_ISSUE) > 0.9 && MEASURED(MODELLED_SPEED) > 3);
	LOOP(8, fetch, sum, advance, again);
	assert_true(MEASURED(FOR_FLOAT_CHAIN) > 0.5 && MEASURED(MODELLED_SPEED) < 2);
	LOOP(8, stir, again);
	assert_true(MEASURED(FOR_INTEGER_CHAIN) > 0.5);
	LOOP(0, update, again);
	assert_true(MEASURED(FOR_MEMORY_CHAIN) > 0.5);
	LOOP(8, update, advance, again);
	assert_true(MEASURED(FOR_MEMORY_CHAIN) == 0);
}

static void a_chase_shows_inside_the_cache_too(void **state)
{
	MAKE_LOOP(0, follow, again);
	run_scattered(*state, 1 << 14);
	assert_true(MEASURED(FOR_NEAR_CHASE) > 0.7 && MEASURED(LONG_SCAN) < 0.1);
	MAKE_LOOP(0, follow, again);
	run_scattered(*state, FAR);
	assert_true(MEASURED(FOR_FAR_CHASE) > 0.9);
}

static void misses_are_told_by_their_order(void **state)
{
	MAKE_LOOP(0, fetch, advance, again);
	run_scattered(*state, FAR);
	run_scattered(*state, FAR); /* by now it is known how much data there is */
	assert_true(MEASURED(FOR_RANDOM) > 0.8);
	MAKE_LOOP(0, prefetch, fetch, advance, again);
	run_scattered(*state, FAR);
	assert_true(MEASURED(FOR_RANDOM) == 0);
	LOOP(1024 + 64, fetch, advance, again);
	assert_true(MEASURED(FOR_STRIDE) > 0.1 && MEASURED(FOR_RANDOM) == 0);
}

static void an_unrolled_loop_skips_nothing(void **state)
{
	struct bench *bench = *state;

	MAKE_LOOP(64, fetch, fetch, fetch, fetch, fetch, fetch, advance, again);
	for (size_t i = 0; i < BURST_ROOM; i++)
		bench->trace.steps[i].load_address += i % 8 * 8;
	run_burst(bench);
	assert_true(marked(bench, MARK_FIXED_FIELD) > 1400);
	assert_int_equal(marked(bench, MARK_SKIPPING), 0);
	LOOP(64, fetch, advance, again);
	assert_true(marked(bench, MARK_SKIPPING) > 600);
}

static void the_causes_share_out_all_the_time(void **state)
{
	const struct line choices[] = { fetch,	put,	scale,	 sum,	stir,	 compare,
					update, follow, advance, clear, prefetch };
	struct bench *bench = *state;
	struct line lines[LONGEST_BODY];

	for (int round = 0; round < 150; round++) {
		size_t n = (size_t)g_rand_int_range(bench->random, 1, LONGEST_BODY + 1);
		double all = 0;

		for (size_t i = 0; i < n; i++) {
			lines[i] = choices[g_rand_int(bench->random) % G_N_ELEMENTS(choices)];
			if (g_rand_int(bench->random) % 4 == 0)
				lines[i].operation = g_rand_int(bench->random) % OP_COUNT;
		}
		make_loop(bench, 0, lines, n);
		bench->trace.burst.n =
			1 + g_rand_int(bench->random) % (round % 2 ? BURST_ROOM : 20);
		run_scattered(bench, 8U << g_rand_int(bench->random) % 26);
		for (size_t m = MEASURE_FOR_ISSUE; m <= MEASURE_LAST_CAUSE; m++) {
			assert_true(bench->trace.measures[m] >= 0);
			all += bench->trace.measures[m];
		}
		assert_float_equal(all, 1, 1e-6);
		assert_true(MEASURED(MODELLED_SPEED) > 0 &&
			    MEASURED(MODELLED_SPEED) <= ISSUE_WIDTH);
	}
}

static void copies_fills_and_scans_differ(void **state)
{
	struct bench *bench = *state;

	LOOP(8, fetch, put, advance, again);
	assert_true(MEASURED(LONG_COPY) > 0.9 && MEASURED(LONG_FILL) + MEASURED(LONG_SCAN) == 0);
	LOOP(8, clear, advance, again);
	assert_true(MEASURED(LONG_FILL) > 0.9 && MEASURED(LONG_COPY) + MEASURED(LONG_SCAN) == 0);
	LOOP(8, fetch, compare, leave, advance, again);
	assert_true(MEASURED(LONG_SCAN) > 0.9 && MEASURED(SEARCHING) > 0.9);
	LOOP(8, fetch, scale, put, advance, again);
	assert_true(MEASURED(LONG_COPY) + MEASURED(LONG_FILL) + MEASURED(LONG_SCAN) == 0);
	bench->trace.burst.n = 40;
	LOOP(8, fetch, put, advance, again);
	assert_true(MEASURED(LONG_COPY) == 0);
}

static void compute_from(struct bench *bench, uint64_t first)
{
	for (size_t i = 0; i < BURST_ROOM; i++)
		bench->trace.values[i] = first + i;
	run_burst(bench);
}

static void work_repeats_only_with_its_values(void **state)
{
	MAKE_LOOP(0, stir, again);
	compute_from(*state, 0);
	assert_true(MEASURED(REPEATING) < 0.05);
	compute_from(*state, BURST_ROOM / 2);
	assert_float_equal(MEASURED(REPEATING_LONG), 0.5, 0.08);
	compute_from(*state, FAR);
	assert_true(MEASURED(REPEATING) < 0.05);
	for (size_t i = 0; i < BURST_ROOM; i += 2)
		((struct bench *)*state)->trace.steps[i].flags |= STEP_UNKNOWN;
	compute_from(*state, FAR);
	compute_from(*state, FAR);
	assert_true(MEASURED(REPEATING) == 0);
}

static double mispredicted_without_registers(void **state, bool sorted, bool both_ways)
{
	struct bench *bench = *state;
	const struct instruction *guessed;

	forks_clear(&bench->stalls.forks);
	bench->sorted = sorted;
	MAKE_LOOP(8, advance, fetch, compare, leave, again);
	guessed = bench->trace.steps[3].instruction;
	((struct instruction *)guessed)->target = guessed->pc + 64;
	for (size_t i = 3; i < BURST_ROOM; i += 5)
		bench->trace.steps[i].flags |= STEP_GUESSED;
	run_burst(bench);
	forks_land(&bench->stalls.forks, guessed->target, 1);
	forks_land(&bench->stalls.forks, guessed->pc + guessed->length, both_ways);
	run_burst(bench);
	return MEASURED(FOR_BRANCH);
}

static void an_unknown_branch_is_judged_by_data_and_samples(void **state)
{
	assert_true(mispredicted_without_registers(state, false, true) > 0.7);
	assert_true(mispredicted_without_registers(state, true, true) < 0.1);
	assert_true(mispredicted_without_registers(state, false, false) == 0);
}

static void a_thread_that_works_does_not_spin(void **state)
{
	const struct line until_set = { OP_BRANCH, .inputs = { FLAGS } };

	LOOP(0, fetch, compare, until_set);
	assert_true(MEASURED(SPINNING) == 1);
	LOOP(0, stir, fetch, compare, until_set);
	assert_true(MEASURED(SPINNING) == 0);
	assert_true(MEASURED(FELLOWS_SPIN) == 0);
	((struct bench *)*state)->sample.tid++;
	LOOP(0, fetch, compare, until_set);
	assert_true(MEASURED(SPINNING_UNEVENLY) > 0.4);
	((struct bench *)*state)->sample.tid--;
	LOOP(0, stir, again);
	assert_true(MEASURED(FELLOWS_SPIN) == 1);
}

static double shared_line_time(void **state, int cpus)
{
	struct bench *bench = *state;

	bench->company = (struct company){ 0 };
	for (int i = 0; i < 20; i++) {
		bench->sample.tid = 1 + i % 2;
		bench->sample.time += bench->sample.seconds / cpus;
		MAKE_LOOP(0, clear, again);
		for (size_t k = 0; k < BURST_ROOM; k++)
			bench->trace.steps[k].store_address += 16ULL * (unsigned)bench->sample.tid;
		run_burst(bench);
	}
	return MEASURED(FOR_SHARED_LINE);
}

static void sharing_costs_nothing_on_one_cpu(void **state)
{
	assert_true(shared_line_time(state, 2) > 0.8);
	assert_true(shared_line_time(state, 1) == 0);
}

static void only_steps_that_cannot_stall_are_plain(void **state)
{
	const struct line divide = { OP_DIVIDE, TOTAL, .inputs = { KEY } };

	LOOP(0, divide, advance, advance, advance, again);
	assert_in_range(marked(*state, MARK_BEHIND_PLAIN), 795, 800);
	LOOP(0, divide, advance, divide, again);
	assert_int_equal(marked(*state, MARK_BEHIND_PLAIN), 0);
}

/* As when one of two threads that shared a line finishes alone. */
static void the_end_of_a_run_does_not_speak_for_all_of_it(void **state)
{
	struct bench *bench = *state;
	struct recording *recording = g_new0(struct recording, 1);
	struct tally tally = { .events = &recording->events };
	struct probe_events events;

	probe_events_add(&events, &recording->events);
	tally_sample(&tally, &(struct site_kind){ 0 }, &(struct backtrace){ .depth = 1 },
		     &bench->sample, 1);
	tally_set_focus(&tally, NONE);
	for (int burst = 0; burst < 200; burst++) {
		for (size_t i = 0; burst == 150 && i < BURST_ROOM; i += 2)
			bench->trace.steps[i].flags = STEP_STORE;
		run_burst(bench);
	}
	stalls_charge(&bench->stalls, &bench->histories, bench->trace.cpu, &events, &tally);
	assert_near(tally.sites.at[0].counts[events.time_behind[MARK_LOAD]] /
			    (200 * bench->sample.seconds),
		    0.75, 0.08);
	tally_move_moments(&tally, recording);
	tally_clear(&tally);
	recording_free(recording);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(chains_are_told_by_their_links),
		TEST(a_chase_shows_inside_the_cache_too),
		TEST(misses_are_told_by_their_order),
		TEST(an_unrolled_loop_skips_nothing),
		TEST(the_causes_share_out_all_the_time),
		TEST(copies_fills_and_scans_differ),
		TEST(work_repeats_only_with_its_values),
		TEST(an_unknown_branch_is_judged_by_data_and_samples),
		TEST(a_thread_that_works_does_not_spin),
		TEST(sharing_costs_nothing_on_one_cpu),
		TEST(only_steps_that_cannot_stall_are_plain),
		TEST(the_end_of_a_run_does_not_speak_for_all_of_it),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
