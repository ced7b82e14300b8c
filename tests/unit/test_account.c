/* A run's account, and the parts of a recording. */
#include "tests/support/unit.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "profile/account.h"
#include "profile/part.h"
#include "tests/support/made_run.h"

#define EXACT 1e-4
#define RUNS(tid, start, end, frames)                                                              \
	{                                                                                          \
		tid, start, end, frames, WAIT_UNKNOWN, NULL, 0                                     \
	}
#define WAITS(tid, start, end, frames, wait)                                                       \
	{                                                                                          \
		tid, start, end, frames, wait, "call", 0                                           \
	}
#define RUN_OF(...) made_run((const struct stretch[]){ __VA_ARGS__, { 0 } })

static struct account *account_of(struct recording *recording)
{
	struct account *account = account_new(recording);

	assert_near(account->user + account->kernel + account->blocked + account->unjudged, 1,
		    EXACT);
	recording_free(recording);
	return account;
}

static const struct function_time *function_of(const struct account *account, const char *name)
{
	ARRAY_EACH(function, account->functions)
		if (!strcmp(function->frame.function, name))
			return function;
	fail_msg("no function %s", name);
	return NULL;
}

static void one_thread_divides_its_wall_time(void **state)
{
	struct account *account =
		account_of(RUN_OF(RUNS(100, 0, 2, "memchr! sscanf! parse:41 main:7"),
				  RUNS(100, 2, 3, "strtol! sscanf! parse:41 reload:9 main:8"),
				  RUNS(100, 3, 5, "push_back!+ add:3+ parse:44 main:7"),
				  { 100, 5, 6, "read! load:20 main:6", WAIT_UNKNOWN, "read", 0 },
				  { 100, 6, 7.5, "read! load:20 main:6", WAIT_DISK, "read", 0 },
				  RUNS(100, 7.5, 10, "mark! collect~ parse:41 main:7")));
	const struct hot_spot *spots = account->hot_spots.at;
	const struct function_time *parse = function_of(account, "parse");

	(void)state;
	assert_near(account->kernel, 0.1, EXACT);
	assert_near(account->blocked, 0.15, EXACT);
	assert_int_equal(account->hot_spots.n, 3);
	assert_true(spots[0].place.line == 41 && spots[1].place.line == 20 &&
		    spots[2].place.line == 3);
	assert_near(spots[0].share, 0.3, EXACT);
	assert_string_equal(spots[0].callee, "sscanf");
	assert_string_equal(spots[2].callee, "push_back");
	assert_string_equal(spots[2].place.function, "parse");
	assert_string_equal(spots[2].inlined, "add");
	assert_near(account->runtimes.at[0].share, 0.25, EXACT);
	assert_near(parse->self, 0.2, EXACT);
	assert_near(parse->self_samples, 200, 0.1);
	assert_near(parse->total, 0.75, EXACT);
	assert_true(parse->lines.n == 2 && parse->lines.at[0].line == 3);
	assert_near(function_of(account, "read")->self, 0, EXACT);
	assert_near(function_of(account, "main")->total, 1, EXACT);
	assert_string_equal(account->system_calls.at[0].caller.function, "load");
	assert_near(account->system_calls.at[0].share, 0.1, EXACT);
	assert_near(account->system_calls.at[0].blocked, 0.15, EXACT);
	assert_int_equal(account->waits.at[0].kind, WAIT_DISK);
	account_free(account);
}

static void recursion_counts_once(void **state)
{
	struct account *account = account_of(
		RUN_OF(RUNS(100, 0, 1, "walk:2 walk:3 walk:4 main:9"), RUNS(100, 1, 2, "main:10")));

	(void)state;
	assert_near(function_of(account, "walk")->total, 0.5, EXACT);
	account_free(account);
}

static void idle_threads_and_parents_take_no_share(void **state)
{
	struct recording *recording =
		RUN_OF(WAITS(100, 0, 4, "wait! main:1", WAIT_CHILD),
		       WAITS(201, 0, 4, "poll! listen:2", WAIT_POLL),
		       WAITS(202, 0, 4, "futex! pool:3", WAIT_CONDITION), RUNS(200, 0, 3, "work:4"),
		       WAITS(200, 3, 4, "sleep! work:5", WAIT_SLEEP));

	(void)state;
	/* On a busy machine, half of the working thread's time goes into waiting for a CPU. */
	recording->stacks.at[3].running /= 2;
	ARRAY_EACH(moment, recording->moments)
		moment->running /= 2;

	struct account *account = account_of(recording);

	assert_near(account->seconds, 2.5, EXACT);
	assert_near(account->blocked, 0.4, EXACT);
	assert_int_equal(account->waits.n, 4);
	assert_int_equal(account->waits.at[0].kind, WAIT_SLEEP);
	assert_near(account->waits.at[0].share, 0.4, EXACT);
	assert_near(account->waits.at[1].seconds, 4, EXACT);
	account_free(account);
}

static void waiting_is_not_hidden_by_a_parallel_phase(void **state)
{
	struct account *account = account_of(
		RUN_OF(RUNS(100, 0, 2, "work:4"), RUNS(101, 0, 2, "work:4"),
		       RUNS(102, 0, 2, "work:4"), WAITS(100, 2, 4, "fsync! save:9", WAIT_DISK)));

	(void)state;
	assert_near(account->blocked, 0.25, EXACT);
	account_free(account);
}

static void a_lock_costs_time_as_far_as_a_cpu_is_free(void **state)
{
	(void)state;
	for (unsigned cpus = 1; cpus <= 4; cpus++) {
		struct recording *recording = RUN_OF(
			RUNS(101, 0, 2, "work:4"), WAITS(102, 0, 2, "lock! work:3", WAIT_LOCK),
			WAITS(103, 0, 2, "lock! work:3", WAIT_LOCK),
			WAITS(100, 0, 2, "join! main:9", WAIT_CONDITION));

		recording->cpus = cpus;

		struct account *account = account_of(recording);

		assert_near(account->blocked, 1 - 1.0 / MIN(cpus, 3), EXACT);
		account_free(account);
	}
}

static void the_time_of_entering_a_function_is_its_calls(void **state)
{
	struct recording *recording = RUN_OF(RUNS(100, 0, 2, "fee:2 invoke!+ total:8 main:9"),
					     RUNS(100, 2, 3, "compare:4 qsort! main:7"));

	(void)state;
	recording->stacks.at[0].just_called = recording->stacks.at[1].just_called = true;

	struct account *account = account_of(recording);

	assert_true(account->hot_spots.at[0].place.line == 8 &&
		    account->hot_spots.at[1].place.line == 4);
	assert_near(function_of(account, "fee")->self, 2.0 / 3, EXACT);
	account_free(account);
}

static void an_unsampled_child_is_unjudged_and_not_waited_for(void **state)
{
	struct recording *recording =
		RUN_OF(RUNS(100, 0, 1, "main:1"), WAITS(100, 1, 5, "wait! main:2", WAIT_CHILD));

	(void)state;
	recording->user_seconds = 5;

	struct account *account = account_of(recording);

	assert_true(account->unjudged_known);
	assert_near(account->unjudged, 0.8, EXACT);
	assert_near(account->hot_spots.at[0].share, 0.2, EXACT);
	account_free(account);
}

static void a_borrowed_frame_is_no_caller(void **state)
{
	struct recording *recording =
		RUN_OF(RUNS(100, 0, 1, "work:4"), RUNS(101, 0, 1, "spin! work:4"));

	(void)state;
	recording->stacks.at[1].borrowed = 1;

	struct account *account = account_of(recording);

	assert_near(function_of(account, "work")->total, 0.5, EXACT);
	assert_int_equal(account->hot_spots.n, 2);
	account_free(account);
}

/* Three threads in two processes, which run and wait at random for 4 s. */
static struct recording *random_run(GRand *random)
{
	static const char *const stacks[] = { "a:1 main:9", "b:2 a:3 main:9", "copy! b:4 main:8",
					      "a:1 a:5 b:6 main:8", "main:7" };
	static const int threads[] = { 100, 101, 200 };
	struct stretch stretches[3 * 8 + 1] = { 0 };

	for (size_t i = 0; i + 1 < G_N_ELEMENTS(stretches); i++)
		stretches[i] = (struct stretch){
			threads[i % 3],
			floor((double)i / 3) / 2,
			floor((double)i / 3 + 1) / 2,
			stacks[g_rand_int_range(random, 0, G_N_ELEMENTS(stacks))],
			i % 2 ? g_rand_int_range(random, 0, WAIT_KINDS) : WAIT_UNKNOWN,
			g_rand_boolean(random) ? "read" : NULL,
			g_rand_double_range(random, 0, 100),
		};
	return made_run(stretches);
}

static void accounts_add_up(void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	struct account *all = g_new0(struct account, 1);
	double seconds = 0, samples = 0, in_spots = 0;

	(void)state;
	for (int round = 0; round < 20; round++) {
		struct account *one = account_of(random_run(random));

		seconds += function_of(one, "main")->self * one->seconds;
		samples += function_of(one, "main")->total_samples;
		account_add(all, one);
		account_free(one);
	}
	ARRAY_EACH(spot, all->hot_spots) {
		in_spots += spot->share;
		assert_true(spot == all->hot_spots.at || spot[-1].share >= spot->share);
	}
	assert_int_equal(all->hot_spots.n, 4);
	assert_near(in_spots, 1, EXACT);
	assert_near(function_of(all, "main")->self * all->seconds, seconds, EXACT);
	assert_near(function_of(all, "main")->total_samples, samples, 0.1);
	account_free(all);
}

struct sums {
	double seconds, count;
};

static struct sums sums_of(const struct recording *whole, struct part part)
{
	struct recording *recording = NULL;
	struct sums sums = { 0 };

	assert_int_equal(recording_part(&recording, whole, &part), 0);
	ARRAY_EACH(region, recording->regions) {
		sums.seconds += region->running + region->blocked;
		sums.count += region->counts[0];
	}
	recording_free(recording);
	return sums;
}

static void parts_add_up_to_the_whole(void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);

	(void)state;
	for (int round = 0; round < 20; round++) {
		struct recording *whole = random_run(random);
		double cut = g_rand_double_range(random, 0.1, 3.9);
		struct sums all = sums_of(whole, (struct part){ .function = "main" });
		const struct part parts[] = { { .to = cut, .process = "app100" },
					      { .from = cut, .thread = 100 },
					      { .from = cut, .thread = 101 },
					      { .process = "200" } };

		assert_near(all.seconds, 12, EXACT);
		for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
			struct sums sums = sums_of(whole, parts[i]);

			all.seconds -= sums.seconds;
			all.count -= sums.count;
		}
		assert_near(all.seconds, 0, EXACT);
		assert_near(all.count, 0, 0.01);
		recording_free(whole);
	}
}

static void a_part_has_its_own_counts_and_waits(void **state)
{
	struct recording *whole =
		RUN_OF({ 100, 0, 3, "scan:1 main:9", WAIT_UNKNOWN, NULL, 0 },
		       { 100, 3, 4, "scan:1 main:9", WAIT_UNKNOWN, NULL, 80 },
		       RUNS(101, 0, 1, "help:2"), WAITS(101, 1, 4, "futex! help:3", WAIT_LOCK));
	struct recording *part;

	(void)state;
	assert_near(sums_of(whole, (struct part){ .to = 3 }).count, 0, EXACT);
	assert_near(sums_of(whole, (struct part){ .from = 3 }).count, 80, 0.01);
	assert_int_equal(recording_part(&part, whole, &(struct part){ .from = 0.5, .thread = 101 }),
			 0);
	assert_string_equal(part->part, "0.5 s to 4 s, thread 101");
	assert_near(part->seconds, 3.5, EXACT);

	struct account *account = account_of(part);

	assert_near(account->blocked, 3 / 3.5, EXACT);
	account_free(account);
	recording_free(whole);
}

static void expect_refusal(const struct recording *whole, struct part part, int err,
			   const char *words)
{
	struct recording *recording;

	assert_int_equal(recording_part(&recording, whole, &part), err);
	if (!strstr(error_text(), words))
		fail_msg("no \"%s\" in: %s", words, error_text());
}

static void a_missing_part_is_refused_with_the_choices(void **state)
{
	struct recording *whole = RUN_OF(RUNS(100, 0, 1, "a:1 main:9"), RUNS(200, 1, 3, "pkg.b:2"));

	(void)state;
	expect_refusal(whole, (struct part){ .thread = 7 }, -ENOENT, "are 200, 100");
	expect_refusal(whole, (struct part){ .process = "x" }, -ENOENT,
		       "app200 (200), app100 (100)");
	expect_refusal(whole, (struct part){ .function = "ain" }, -ENOENT, "are pkg.b, ");
	expect_refusal(whole, (struct part){ .from = 3 }, -ENOENT, "ends at 3 s");
	expect_refusal(whole, (struct part){ .from = 2, .to = 1 }, -EINVAL, "is empty");
	expect_refusal(whole, (struct part){ .from = 2, .function = "a" }, -ENOENT, "no sample");
	assert_near(sums_of(whole, (struct part){ .function = "b" }).seconds, 2, EXACT);
	recording_free(whole);
}

static void without_moments_only_whole_regions_can_be_cut(void **state)
{
	struct recording *whole =
		RUN_OF({ 100, 0, 1, "a:1 b:2", WAIT_UNKNOWN, NULL, 10 }, RUNS(100, 1, 2, "a:1 c:3"),
		       { 200, 0, 2, "d:4", WAIT_UNKNOWN, NULL, 3 });

	(void)state;
	ARRAY_EACH(moment, whole->moments)
		ARRAY_FREE(moment->counts);
	whole->moments.n = whole->threads.n = 0;
	whole->stacks.at[1].region = 0;
	whole->regions.at[0].running = 2;
	assert_near(sums_of(whole, (struct part){ .function = "a" }).count, 10, 0.01);
	assert_near(sums_of(whole, (struct part){ .process = "200" }).count, 6, 0.01);
	expect_refusal(whole, (struct part){ .function = "b" }, -ENOTSUP,
		       "record the program again");
	expect_refusal(whole, (struct part){ .from = 1 }, -ENOTSUP, "version 1");
	expect_refusal(whole, (struct part){ .thread = 100 }, -ENOTSUP, "version 1");
	recording_free(whole);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(one_thread_divides_its_wall_time),
		cmocka_unit_test(recursion_counts_once),
		cmocka_unit_test(idle_threads_and_parents_take_no_share),
		cmocka_unit_test(waiting_is_not_hidden_by_a_parallel_phase),
		cmocka_unit_test(a_lock_costs_time_as_far_as_a_cpu_is_free),
		cmocka_unit_test(the_time_of_entering_a_function_is_its_calls),
		cmocka_unit_test(an_unsampled_child_is_unjudged_and_not_waited_for),
		cmocka_unit_test(a_borrowed_frame_is_no_caller),
		cmocka_unit_test(accounts_add_up),
		cmocka_unit_test(parts_add_up_to_the_whole),
		cmocka_unit_test(a_part_has_its_own_counts_and_waits),
		cmocka_unit_test(a_missing_part_is_refused_with_the_choices),
		cmocka_unit_test(without_moments_only_whole_regions_can_be_cut),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
