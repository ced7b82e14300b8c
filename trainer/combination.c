#include "trainer/combination.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_sort_float.h>
#include <gsl/gsl_statistics_float.h>
#include <math.h>
#include <string.h>

#include "trainer/dataset.h"

enum {
	SHORTLIST = 12,	  /* candidates of a kind that are scored in full */
	PARTNERS = 5,	  /* the best single events are also tried with each other */
	LEAST_FAULTY = 3, /* families: one to hold out, and two to agree on a formula */
	HELD_OUT_FOLDS = 4,
};

#define CLEAR_GAIN 0.05F /* in score, to be worth another counter */
#define CHANCE 0.05	 /* that some candidate fits by luck */

/* A formula with what is needed to test it quickly on the faulty points alone. No label went into
 * it. */
struct candidate {
	struct formula formula;
	float median, deviation;
};

struct combiner {
	const struct points *points;
	bool *divides; /* per event: it is nearly always above zero */
	ARRAY(struct candidate) candidates[COMBINATION_SUM];
};

/* A formula fitted to some labels. */
struct trial {
	struct formula formula;
	struct levels levels;
	float score;
};

float formula_value(const struct formula *formula, const struct points *points, size_t point)
{
	float value = formula->weights[0] * points_column(points, formula->events[0])[point];

	if (formula->kind == COMBINATION_RATIO) {
		float divisor = points_column(points, formula->events[1])[point];

		return divisor > 0 && isfinite(value / divisor) ? value / divisor : NAN;
	}
	for (size_t i = 1; i < formula->n; i++)
		value += formula->weights[i] * points_column(points, formula->events[i])[point];
	return value;
}

char *formula_text(const struct formula *formula, const struct event_table *events)
{
	GString *text = g_string_new(events->at[formula->events[0]].name);

	for (size_t i = 1; i < formula->n; i++) {
		if (formula->kind == COMBINATION_RATIO)
			g_string_append(text, " / ");
		else
			g_string_append_printf(text, " %c %#.3g * ",
					       formula->weights[i] < 0 ? '-' : '+',
					       fabsf(formula->weights[i]));
		g_string_append(text, events->at[formula->events[i]].name);
	}
	return g_string_free(text, FALSE);
}

static struct formula pair_of(enum combination_kind kind, size_t first, size_t second)
{
	return (struct formula){ kind, 2, { first, second }, { 1, 1 } };
}

/* Sets the weight at which the second event best cancels the first: where the fault is absent, or
 * everywhere for NULL `labels`. */
static void fit_difference(struct formula *formula, const struct points *points,
			   const uint8_t *labels)
{
	const float *a = points_column(points, formula->events[0]);
	const float *b = points_column(points, formula->events[1]);
	double *pairs = g_new(double, 2 * points->n + 1);
	double slope = NAN, variance, residue;
	size_t n = 0;

	for (size_t p = 0; p < points->n; p++)
		if ((!labels || labels[p] == LABEL_ABSENT) && !isnan(a[p]) && !isnan(b[p])) {
			pairs[2 * n] = b[p];
			pairs[2 * n++ + 1] = a[p];
		}
	if (n > 1)
		gsl_fit_mul(pairs, 2, pairs + 1, 2, n, &slope, &variance, &residue);
	formula->weights[1] = (float)-slope;
	g_free(pairs);
}

static void add_candidate(struct combiner *combiner, struct formula formula)
{
	const struct points *points = combiner->points;
	float *values = g_new(float, points->n + 1);
	size_t n = 0;

	if (formula.kind == COMBINATION_DIFFERENCE)
		fit_difference(&formula, points, NULL);
	for (size_t p = 0; p < points->n; p++) {
		values[n] = formula_value(&formula, points, p);
		n += !isnan(values[n]);
	}

	float median = n ? (float)gsl_stats_float_median(values, 1, n) : 0;
	float deviation = n ? (float)gsl_stats_float_absdev_m(values, 1, n, median) : 0;

	if (isnormal(deviation))
		*ARRAY_ADD(combiner->candidates[formula.kind]) =
			(struct candidate){ formula, median, deviation };
	g_free(values);
}

static bool can_divide(const struct points *points, size_t event)
{
	const float *values = points_column(points, event);
	size_t positive = 0, other = 0;

	for (size_t p = 0; p < points->n; p++) {
		positive += values[p] > 0;
		other += values[p] <= 0;
	}
	return positive > 9 * other;
}

/* A fault that hides under something larger shows against an event that counts that alone, and such
 * an event is a close neighbour. */
struct combiner *combiner_new(const struct points *points, const struct kin *kin)
{
	struct combiner *combiner = g_new0(struct combiner, 1);

	combiner->points = points;
	combiner->divides = g_new(bool, points->events + 1);
	for (size_t e = 0; e < points->events; e++)
		combiner->divides[e] = can_divide(points, e);
	for (size_t e = 0; e < points->events; e++) {
		add_candidate(combiner, (struct formula){ COMBINATION_SINGLE, 1, { e }, { 1 } });
		for (size_t i = 0; i < KIN_NEIGHBOURS && kin[e].neighbours[i] != NONE; i++) {
			size_t other = kin[e].neighbours[i];

			add_candidate(combiner, pair_of(COMBINATION_DIFFERENCE, e, other));
			if (combiner->divides[other])
				add_candidate(combiner, pair_of(COMBINATION_RATIO, e, other));
		}
	}
	return combiner;
}

void combiner_free(struct combiner *combiner)
{
	for (size_t kind = 0; kind < G_N_ELEMENTS(combiner->candidates); kind++)
		ARRAY_FREE(combiner->candidates[kind]);
	g_free(combiner->divides);
	g_free(combiner);
}

static struct trial try_formula(const struct points *points, const uint8_t *labels,
				struct formula formula)
{
	float *values = g_new(float, points->n + 1);

	if (formula.kind == COMBINATION_DIFFERENCE)
		fit_difference(&formula, points, labels);
	for (size_t p = 0; p < points->n; p++)
		values[p] = formula_value(&formula, points, p);

	struct levels levels = { points_median(points, values, labels, LABEL_ABSENT),
				 points_median(points, values, labels, LABEL_PRESENT) };
	struct score score = score_values(points, values, labels, levels);
	/* Of "a - b" and "b - a", the one that rises with the fault reads better; so with ratios.
	 */
	bool reversible =
		formula.kind == COMBINATION_DIFFERENCE ||
		(formula.kind == COMBINATION_RATIO && can_divide(points, formula.events[0]));
	bool backwards = reversible && levels.present < levels.absent;

	g_free(values);
	return (struct trial){ formula, levels, score.faulty > 1 && !backwards ? score.value : 0 };
}

static void keep_better(struct trial *best, struct trial trial)
{
	if (trial.score > best->score)
		*best = trial;
}

/* How far its faulty points lie from its usual value; the root favours those on which all agree. */
static float promise_of(const struct candidate *candidate, const struct points *points,
			const size_t *faulty, size_t n)
{
	float sum = 0, known = 0;

	for (size_t i = 0; i < n; i++) {
		float distance =
			formula_value(&candidate->formula, points, faulty[i]) - candidate->median;

		if (!isnan(distance)) {
			sum += copysignf(sqrtf(fabsf(distance) / candidate->deviation), distance);
			known++;
		}
	}
	return known > 1 ? fabsf(sum) / known : 0;
}

static int compare_trials(const void *a, const void *b)
{
	const struct trial *left = a, *right = b;

	return (left->score < right->score) - (left->score > right->score);
}

/* Fills `trials` with the most promising of a kind, best first. Returns how many. */
static size_t try_shortlist(const struct combiner *combiner, const uint8_t *labels,
			    enum combination_kind kind, struct trial *trials)
{
	const struct points *points = combiner->points;
	const struct candidate *candidates = combiner->candidates[kind].at;
	size_t n = combiner->candidates[kind].n, n_faulty = 0, kept = MIN(n, SHORTLIST);
	size_t chosen[SHORTLIST];
	size_t *faulty = g_new(size_t, points->n + 1);
	float *promise = g_new(float, n + 1);

	for (size_t p = 0; p < points->n; p++)
		if (labels[p] == LABEL_PRESENT)
			faulty[n_faulty++] = p;
	for (size_t i = 0; i < n; i++)
		promise[i] = promise_of(&candidates[i], points, faulty, n_faulty);
	gsl_sort_float_largest_index(chosen, kept, promise, 1, n);
	for (size_t i = 0; i < kept; i++)
		trials[i] = try_formula(points, labels, candidates[chosen[i]].formula);
	qsort(trials, kept, sizeof(*trials), compare_trials);
	g_free(faulty);
	g_free(promise);
	return kept;
}

/* A mean, because an event that is worth adding may show in only a few of the faulty families. */
static float mean_shift(const struct points *points, const uint8_t *labels,
			const struct trial *single)
{
	const float *values = points_column(points, single->formula.events[0]);
	float sum = 0, n = 0;

	for (size_t p = 0; p < points->n; p++)
		if (labels[p] == LABEL_PRESENT && !isnan(values[p])) {
			sum += values[p] - single->levels.absent;
			n++;
		}
	return sum / n;
}

/* Adds events to the best one while that helps, each weighted to move as far with the fault. */
static struct trial grow_sum(const struct points *points, const uint8_t *labels,
			     const struct trial *singles, size_t n)
{
	struct trial sum = singles[0];
	float shift = mean_shift(points, labels, singles);

	for (size_t terms = 1; terms < COMBINATION_TERMS && sum.formula.n == terms; terms++) {
		struct trial best = sum;

		best.score += terms > 1 ? CLEAR_GAIN / 2 : 0;
		for (const struct trial *single = singles + 1; single < singles + n; single++) {
			struct formula longer = sum.formula;

			if (single->formula.events[0] == longer.events[terms - 1])
				continue;
			longer.kind = COMBINATION_SUM;
			longer.events[longer.n] = single->formula.events[0];
			longer.weights[longer.n++] = shift / mean_shift(points, labels, single);
			keep_better(&best, try_formula(points, labels, longer));
		}
		if (best.formula.n > terms)
			sum = best;
	}
	return sum;
}

/* The best of each kind; one of which none was found has no terms. */
static void search(const struct combiner *combiner, const uint8_t *labels, struct trial *best)
{
	const struct points *points = combiner->points;
	struct trial singles[SHORTLIST] = { 0 }, pairs[SHORTLIST] = { 0 };
	size_t n = try_shortlist(combiner, labels, COMBINATION_SINGLE, singles);

	memset(best, 0, COMBINATION_KINDS * sizeof(*best));
	if (!n)
		return;
	best[COMBINATION_SINGLE] = singles[0];
	best[COMBINATION_SUM] = grow_sum(points, labels, singles, n);
	for (enum combination_kind kind = COMBINATION_DIFFERENCE; kind <= COMBINATION_RATIO;
	     kind++) {
		if (try_shortlist(combiner, labels, kind, pairs))
			best[kind] = pairs[0];
		for (size_t i = 0; i < MIN(n, PARTNERS); i++)
			for (size_t j = 0; j < MIN(n, PARTNERS); j++) {
				struct formula pair = pair_of(kind, singles[i].formula.events[0],
							      singles[j].formula.events[0]);

				if (i != j && (kind != COMBINATION_RATIO ||
					       combiner->divides[pair.events[1]]))
					keep_better(&best[kind], try_formula(points, labels, pair));
			}
	}
}

/* Gives each family a fold, dealing those with the fault in turn. Returns how many have it. */
static size_t deal_families(const struct points *points, const uint8_t *labels, uint8_t *folds)
{
	size_t faulty = 0;

	for (size_t family = 0; family < points->families; family++)
		folds[family] = family % HELD_OUT_FOLDS;
	for (size_t p = 0; p < points->n; p++)
		if (labels[p] == LABEL_PRESENT)
			folds[points->at[p].family] = faulty++ % HELD_OUT_FOLDS;
	return faulty;
}

/* Scores, for each kind, what searches that never saw a family make of it. A combination that
 * does no better than chance gets 0. */
static void score_held_out(const struct combiner *combiner, const uint8_t *labels,
			   const uint8_t *folds, struct score *scores)
{
	const struct points *points = combiner->points;
	float *positions = g_new0(float, COMBINATION_KINDS * points->n + 1);
	uint8_t *seen = g_new(uint8_t, points->n + 1);
	struct trial best[COMBINATION_KINDS];

	for (size_t fold = 0; fold < HELD_OUT_FOLDS; fold++) {
		for (size_t p = 0; p < points->n; p++)
			seen[p] = folds[points->at[p].family] == fold ? LABEL_UNKNOWN : labels[p];
		search(combiner, seen, best);
		for (size_t kind = 0; kind < COMBINATION_KINDS; kind++)
			for (size_t p = 0; p < points->n && best[kind].formula.n; p++)
				if (folds[points->at[p].family] == fold)
					positions[kind * points->n + p] = level_position(
						best[kind].levels,
						formula_value(&best[kind].formula, points, p));
	}

	/* A formula that fits every family by luck is chosen in every fold, so the limit allows for
	 * the number of candidates. */
	double limit = CHANCE / (double)(combiner->candidates[COMBINATION_DIFFERENCE].n + 1);

	for (size_t kind = 0; kind < COMBINATION_KINDS; kind++) {
		const float *column = positions + kind * points->n;
		const struct levels as_is = { 0, 1 };

		scores[kind] = score_values(points, column, labels, as_is);
		if (kind != COMBINATION_SINGLE &&
		    score_p_value(points, column, labels, as_is) > limit)
			scores[kind].value = 0;
	}
	g_free(positions);
	g_free(seen);
}

static int compare_combinations(const void *a, const void *b)
{
	const struct combination *left = a, *right = b;

	return (left->score.value < right->score.value) - (left->score.value > right->score.value);
}

void combiner_search(const struct combiner *combiner, const uint8_t *labels, float least_score,
		     struct combination_list *found)
{
	uint8_t *folds = g_new0(uint8_t, combiner->points->families + 1);
	struct trial best[COMBINATION_KINDS] = { 0 };
	struct score held_out[COMBINATION_KINDS] = { 0 };
	bool scored = false;

	if (deal_families(combiner->points, labels, folds) >= LEAST_FAULTY)
		search(combiner, labels, best);
	for (size_t kind = COMBINATION_DIFFERENCE; kind < COMBINATION_KINDS; kind++) {
		if (best[kind].score < best[COMBINATION_SINGLE].score + CLEAR_GAIN)
			continue;
		if (!scored)
			score_held_out(combiner, labels, folds, held_out);
		scored = true;

		float single = held_out[COMBINATION_SINGLE].value;

		if (held_out[kind].value >= fmaxf(single + CLEAR_GAIN, least_score))
			*ARRAY_ADD(*found) =
				(struct combination){ best[kind].formula, best[kind].levels,
						      held_out[kind], single };
	}
	if (found->n)
		qsort(found->at, found->n, sizeof(*found->at), compare_combinations);
	g_free(folds);
}
