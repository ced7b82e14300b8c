/* The ranking's statistics, on sweeps whose truth the test writes itself. */
#include <math.h>

#include "tests/support/made_sweep.h"
#include "tests/support/unit.h"
#include "trainer/rank.h"

static const struct made_shape usual = { 8, 6, 2, 24, 1 };

static struct sweep *sweep;
static struct rankings *rankings;

static int end(G_GNUC_UNUSED void **state)
{
	g_clear_pointer(&rankings, rankings_free);
	g_clear_pointer(&sweep, sweep_free);
	return 0;
}

static const struct ranking *rank_first_pathology(void)
{
	rankings_free(rankings);
	rankings = rankings_new(sweep, "p0");
	return rankings->at;
}

static const struct ranked_event *find(const struct ranking *ranking, size_t event)
{
	ARRAY_EACH(ranked, ranking->events)
		if (ranked->event == event)
			return ranked;
	return NULL;
}

static void an_event_of_one_fault_beats_a_stronger_one_of_three(G_GNUC_UNUSED void **state)
{
	sweep = made_sweep(usual);
	ARRAY_EACH(row, sweep->rows) {
		row->counts[3] += made_fault(row) >= 0 && made_fault(row) < 3 ? 1e6F : 0;
		row->counts[5] += made_fault(row) == 0 ? 100 : 0;
		row->counts[7] += made_fault(row) == 0 ? 0 : 50;
	}

	const struct ranking *ranking = rank_first_pathology();
	const struct ranked_event *best = ranking->events.at;

	assert_int_equal(best[0].event, 5);
	assert_int_equal(best[1].event, 7);
	assert_int_equal(best[2].event, 3);
	assert_true(best[0].significant && best[1].significant);
	assert_true(best[1].levels.present < best[1].levels.absent);
	assert_true(best[0].score.low > best[2].score.value);
	assert_int_equal(ranking->combinations.n, 0);
	ARRAY_EACH(event, ranking->events)
		assert_true(0 <= event->score.low && event->score.low <= event->score.value &&
			    event->score.value <= event->score.high && event->score.high <= 1);
}

/* As after a quick sweep in which just one of the counted families costs anything. */
static void an_event_tried_on_one_family_is_listed_last(G_GNUC_UNUSED void **state)
{
	sweep = made_sweep(usual);
	ARRAY_EACH(row, sweep->rows)
		if (made_fault(row) == 0)
			row->counts[3] = g_str_equal(row->family, "f0") ? 1000 : NAN;

	const struct ranking *ranking = rank_first_pathology();
	const struct ranked_event *last = &ranking->events.at[ranking->events.n - 1];

	assert_int_equal(last->event, 3);
	assert_true(last->score.value > 0.9 && last->score.faulty == 1 && !last->significant);
}

static void repeating_rows_adds_no_confidence(G_GNUC_UNUSED void **state)
{
	struct made_shape shape = usual;

	sweep = made_sweep(shape);

	struct ranked_event few = rank_first_pathology()->events.at[0];

	end(NULL);
	shape.variants = 30;
	sweep = made_sweep(shape);

	struct ranked_event many = rank_first_pathology()->events.at[0];

	assert_int_equal(few.event, many.event);
	assert_near(few.q, many.q, 1e-6);
	assert_near(few.score.high, many.score.high, 1e-6);
}

static void noise_yields_few_discoveries(G_GNUC_UNUSED void **state)
{
	size_t searches = 0, passed = 0, combinations = 0;

	for (struct made_shape shape = usual; shape.seed <= 25; shape.seed++) {
		sweep = made_sweep(shape);
		rankings = rankings_new(sweep, NULL);
		ARRAY_EACH(ranking, *rankings) {
			bool any = false;

			ARRAY_EACH(event, ranking->events)
				any |= event->q <= RANK_FALSE_DISCOVERY_RATE;
			passed += any;
			combinations += ranking->combinations.n;
			searches++;
		}
		end(NULL);
	}
	print_message("of %zu searches in noise, %zu had a low q and %zu a combination\n", searches,
		      passed, combinations);
	assert_true((double)passed <= RANK_FALSE_DISCOVERY_RATE * (double)searches);
	assert_true((double)combinations <= 0.01 * (double)searches);
}

/* The true score is that of a very large sweep. */
static void intervals_cover_the_true_score(G_GNUC_UNUSED void **state)
{
	struct made_shape shape = { 8, 500, 1, 1, 0 };
	float truth = 0;
	size_t covered = 0;

	for (; shape.seed <= 100; shape.seed++, shape.families = 6) {
		sweep = made_sweep(shape);
		ARRAY_EACH(row, sweep->rows)
			row->counts[0] *= made_fault(row) == 0 ? 6 : 1;

		struct score score = rank_first_pathology()->events.at[0].score;

		if (shape.seed)
			covered += score.low <= truth && truth <= score.high;
		else
			truth = score.value;
		end(NULL);
	}
	print_message("%zu of 100 intervals cover the true score, %.2f\n", covered, truth);
	assert_true(covered >= 90);
}

static void twins_fold_and_the_missing_is_not_zero(G_GNUC_UNUSED void **state)
{
	sweep = made_sweep(usual);
	sweep->events.at[0].flags = EVENT_UNCORE;
	ARRAY_EACH(row, sweep->rows) {
		row->counts[0] += made_fault(row) == 0 ? 100 : 0;
		row->counts[1] = row->counts[0] * 64;
		row->counts[2] = made_fault(row) == 0 ? row->counts[2] : NAN;
		row->counts[3] = made_fault(row) == 0 ? NAN : row->counts[3];
		row->counts[4] = 7;
		row->counts[5] = NAN;
		row->counts[6] = row->family[1] < '3' ? INFINITY : row->counts[6];
	}

	const struct ranking *ranking = rank_first_pathology();

	assert_int_equal(ranking->events.at[0].event, 0);
	assert_int_equal(ranking->events.at[0].folded.n, 1);
	assert_int_equal(ranking->events.at[0].folded.at[0], 1);
	for (size_t e = 1; e <= 5; e++)
		assert_null(find(ranking, e));
	assert_int_equal(find(ranking, 6)->score.faulty, 3);
}

static void expect_combination(enum combination_kind kind, const char *pattern)
{
	const struct ranking *ranking = rank_first_pathology();

	assert_true(ranking->combinations.n > 0);

	const struct combination *best = ranking->combinations.at;
	g_autofree char *text = formula_text(&best->formula, &sweep->events);

	if (best->formula.kind != kind || !g_regex_match_simple(pattern, text, 0, 0))
		fail_msg("found %s", text);
	assert_true(best->score.value > 0.85 && best->score.value > best->best_single);
}

static void a_difference_is_found(G_GNUC_UNUSED void **state)
{
	sweep = made_sweep(usual);
	ARRAY_EACH(row, sweep->rows) {
		row->counts[4] = powf(row->counts[4], 3);
		row->counts[9] =
			2 * row->counts[4] + row->counts[9] / 9 + (made_fault(row) ? 0 : 20);
	}
	expect_combination(COMBINATION_DIFFERENCE, "^pmu:e9 - 2.00 \\* pmu:e4$");
}

static void a_ratio_is_found(G_GNUC_UNUSED void **state)
{
	sweep = made_sweep(usual);
	ARRAY_EACH(row, sweep->rows) {
		row->counts[4] = powf(row->counts[4], 3);
		row->counts[9] = row->counts[4] * (row->counts[9] / 20 + (made_fault(row) ? 1 : 3));
	}
	expect_combination(COMBINATION_RATIO, "^pmu:e[49] / pmu:e[49]$");
}

static void a_sum_is_found(G_GNUC_UNUSED void **state)
{
	sweep = made_sweep((struct made_shape){ 8, 10, 1, 24, 1 });
	ARRAY_EACH(row, sweep->rows)
		if (made_fault(row) == 0) /* each family shows in one of the two */
			row->counts[row->family[1] < '5' ? 4 : 9] += 200;
	expect_combination(COMBINATION_SUM, "^pmu:e[49] \\+ [0-9.]+ \\* pmu:e[49]$");
}

static void tiny_sweeps_rank_without_claiming_much(G_GNUC_UNUSED void **state)
{
	for (unsigned size = 0; size < 27; size++) {
		struct made_shape shape = { size % 3, size / 3 % 3, 1, size / 9, size };

		sweep = made_sweep(shape);

		const struct ranking *ranking = rank_first_pathology();

		assert_int_equal(ranking->tested,
				 shape.pathologies && shape.families ? shape.events : 0);
		ARRAY_EACH(event, ranking->events) {
			assert_false(event->significant);
			assert_int_equal(!!isnan(event->score.low), shape.families < 2);
		}
		end(NULL);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_teardown(an_event_of_one_fault_beats_a_stronger_one_of_three, end),
		cmocka_unit_test_teardown(an_event_tried_on_one_family_is_listed_last, end),
		cmocka_unit_test_teardown(repeating_rows_adds_no_confidence, end),
		cmocka_unit_test_teardown(noise_yields_few_discoveries, end),
		cmocka_unit_test_teardown(intervals_cover_the_true_score, end),
		cmocka_unit_test_teardown(twins_fold_and_the_missing_is_not_zero, end),
		cmocka_unit_test_teardown(a_difference_is_found, end),
		cmocka_unit_test_teardown(a_ratio_is_found, end),
		cmocka_unit_test_teardown(a_sum_is_found, end),
		cmocka_unit_test_teardown(tiny_sweeps_rank_without_claiming_much, end),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
