/* How what a change saves is shared among rows. */
#include "collector/sweep/savings.h"
#include "tests/support/made_run.h"
#include "tests/support/unit.h"

#define RUN(...) ((const struct stretch[]){ __VA_ARGS__, { 0 } })
#define WORKS(thread, from, to, where)                                                             \
	{                                                                                          \
		(thread), (from), (to), .frames = (where)                                          \
	}
#define WAITS(thread, from, to, where, kind)                                                       \
	{                                                                                          \
		(thread), (from), (to), (where), .wait = (kind)                                    \
	}

struct shared {
	double costs[4], seconds_saved;
};

static struct shared share(const struct stretch *before, const struct stretch *after, double saving,
			   bool blocks)
{
	struct recording *slow = made_run(before), *fast = made_run(after);
	struct rows rows = rows_of(slow);
	g_autofree double *costs =
		savings_by_row(&(struct change){ slow, fast, saving, blocks }, &rows);
	struct shared shared = { 0 };

	assert_in_range(rows.n, 1, G_N_ELEMENTS(shared.costs));
	for (size_t r = 0; r < rows.n; r++) {
		assert_true(costs[r] >= 0 && costs[r] <= MOST_ROW_COST);
		shared.costs[r] = costs[r];
		shared.seconds_saved +=
			costs[r] * (rows.at[r].running + (blocks ? rows.at[r].blocked : 0));
	}
	rows_clear(&rows);
	recording_free(slow);
	recording_free(fast);
	return shared;
}

static void the_function_that_lost_time_gets_the_saving(G_GNUC_UNUSED void **state)
{
	/* The second run does twice the work. */
	struct shared shared =
		share(RUN(WORKS(100, 0, 3, "slow:1"), WORKS(100, 3, 4, "fine:2")),
		      RUN(WORKS(100, 0, 2, "slow:1"), WORKS(100, 2, 4, "fine:9")), 0.5, false);

	assert_float_equal(shared.costs[0], 2.0 / 3, 0.01);
	assert_float_equal(shared.costs[1], 0, 0.01);
}

static void inlining_does_not_hide_a_function(G_GNUC_UNUSED void **state)
{
	struct shared shared =
		share(RUN(WORKS(100, 0, 3, "slow:1 main:5"), WORKS(100, 3, 4, "fine:2 main:6")),
		      RUN(WORKS(100, 0, 1, "slow+:1 main:5"), WORKS(100, 1, 2, "fine+:2 main:6")),
		      0.5, false);

	assert_float_equal(shared.costs[1], 0, 0.01);
}

static void with_no_match_the_share_is_even(G_GNUC_UNUSED void **state)
{
	struct shared shared = share(RUN(WORKS(100, 0, 3, "one:1"), WORKS(100, 3, 4, "two:2")),
				     RUN(WORKS(100, 0, 1, "other:1")), 0.4, false);

	assert_float_equal(shared.costs[0], 0.4, 0.01);
	assert_float_equal(shared.costs[1], 0.4, 0.01);
}

static void waiting_counts_only_for_a_fault_that_blocks(G_GNUC_UNUSED void **state)
{
	const struct stretch *before =
		RUN(WORKS(100, 0, 2, "work:1"), WAITS(100, 2, 4, "save:2", WAIT_DISK));
	struct shared computes = share(
		before, RUN(WORKS(100, 0, 1, "work:1"), WAITS(100, 1, 3, "save:2", WAIT_DISK)),
		0.25, false);
	struct shared blocks = share(
		before, RUN(WORKS(100, 0, 2, "work:1"), WAITS(100, 2, 3, "save:2", WAIT_DISK)),
		0.25, true);

	assert_float_equal(computes.costs[0], 0.5, 0.01);
	assert_float_equal(computes.costs[1], 0, 0.01);
	assert_float_equal(blocks.costs[0], 0, 0.01);
	assert_float_equal(blocks.costs[1], 0.5, 0.01);
}

static void a_thread_that_only_joins_gets_nothing(G_GNUC_UNUSED void **state)
{
	struct shared shared = share(RUN(WORKS(101, 0, 4, "work:1"), WORKS(102, 0, 4, "work:1"),
					 WAITS(100, 0, 4, "main:2", WAIT_CONDITION)),
				     RUN(WORKS(101, 0, 1, "work:1"), WORKS(102, 0, 1, "work:1"),
					 WAITS(100, 0, 1, "main:2", WAIT_CONDITION)),
				     0.75, true);

	assert_float_equal(shared.costs[0], 0.75, 0.01);
	assert_float_equal(shared.costs[1], 0, 0);
}

static void the_costs_add_up_to_the_saving(G_GNUC_UNUSED void **state)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int i = 0; i < 200; i++) {
		double cuts[4], saving = g_rand_double_range(random, -0.2, 1);

		for (size_t k = 0; k < G_N_ELEMENTS(cuts); k++)
			cuts[k] = g_rand_int_range(random, 2, 9) / 10.0 + (double)(k % 2);

		struct shared shared = share(
			RUN(WORKS(100, 0, cuts[0], "a:1"), WORKS(100, cuts[0], cuts[1], "b:2"),
			    WORKS(100, cuts[1], 2, "c:3")),
			RUN(WORKS(100, 0, cuts[2], "a:1"), WORKS(100, cuts[2], cuts[3], "c:3"),
			    WORKS(100, cuts[3], 2, "d:4")),
			saving, false);

		assert_float_equal(shared.seconds_saved, 2 * CLAMP(saving, 0, MOST_ROW_COST), 1e-3);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_function_that_lost_time_gets_the_saving),
		cmocka_unit_test(inlining_does_not_hide_a_function),
		cmocka_unit_test(with_no_match_the_share_is_even),
		cmocka_unit_test(waiting_counts_only_for_a_fault_that_blocks),
		cmocka_unit_test(a_thread_that_only_joins_gets_nothing),
		cmocka_unit_test(the_costs_add_up_to_the_saving),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
