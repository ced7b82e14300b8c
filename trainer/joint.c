#include "trainer/joint.h"

#include <math.h>
#include <string.h>

#include "trainer/validate.h"

/* A gain must be this part of the squared error, and that many standard errors over the lineages:
 * for one pathology's weight, and for using counters at all. */
#define LEAST_GAIN 0.05
#define SURE_OF_WEIGHT 1.5
#define SURE_OF_COUNTERS 2.0

static const double weights[] = { 0, 1.0 / 3, 2.0 / 3, 1 };

enum {
	WEIGHTS = G_N_ELEMENTS(weights),
};

struct lineage {
	size_t first, end; /* among the rows */
	unsigned fold;
	double *errors[WEIGHTS]; /* per head, with that weight */
};

struct trial {
	struct net *joint;
	const struct net *plain, *counters;
	size_t heads;
	ARRAY(const struct measurement *) rows;
	ARRAY(struct lineage) lineages;
	struct estimate *of_plain, *of_counters; /* per row and head */
};

/* The errors of the same lineages before and after a change. */
struct comparison {
	double before, after, squared_gains;
};

static void compare(struct comparison *comparison, double before, double after)
{
	comparison->before += before;
	comparison->after += after;
	comparison->squared_gains += (before - after) * (before - after);
}

/* If the change did nothing, each lineage would gain or lose as by the toss of a coin. */
static bool is_clear_gain(const struct comparison *comparison, double standard_errors)
{
	double gain = comparison->before - comparison->after;

	return gain > LEAST_GAIN * comparison->before &&
	       gain > standard_errors * sqrt(comparison->squared_gains);
}

static void predict_held_out(struct fitted fitted, const size_t *rows, size_t n,
			     struct estimate *estimates)
{
	for (unsigned fold = 0; fold < fitted.net->members.n; fold++) {
		struct predictor *predictor = predictor_new(fitted.net, fold);

		for (size_t i = 0; i < n; i++)
			if (fitted.dataset->folds[rows[i]] == fold)
				dataset_predict(fitted.dataset, rows[i], predictor,
						estimates + i * fitted.net->heads.n);
		predictor_free(predictor);
	}
}

static void add_row(struct trial *trial, const struct measurement *row, unsigned fold)
{
	size_t n = trial->rows.n;

	if (!n || !measurements_share_lineage(trial->rows.at[n - 1], row))
		*ARRAY_ADD(trial->lineages) = (struct lineage){ .first = n, .fold = fold };
	*ARRAY_ADD(trial->rows) = row;
	trial->lineages.at[trial->lineages.n - 1].end = n + 1;
}

static void gather_rows(struct trial *trial, struct fitted plain, struct fitted counters)
{
	const struct sweep *sweep = plain.dataset->sweep;
	size_t most = counters.dataset->rows.n + 1;
	size_t *places = g_new0(size_t, sweep->rows.n); /* in the plain dataset, from 1 */
	size_t *in_plain = g_new0(size_t, most), *in_counters = g_new0(size_t, most);

	for (size_t r = 0; r < plain.dataset->rows.n; r++)
		places[plain.dataset->rows.at[r] - sweep->rows.at] = r + 1;
	for (size_t r = 0; r < counters.dataset->rows.n; r++) {
		const struct measurement *row = counters.dataset->rows.at[r];
		size_t place = places[row - sweep->rows.at];

		if (!place)
			continue;
		in_plain[trial->rows.n] = place - 1;
		in_counters[trial->rows.n] = r;
		add_row(trial, row, counters.dataset->folds[r]);
	}
	trial->of_plain = g_new0(struct estimate, trial->rows.n * trial->heads + 1);
	trial->of_counters = g_new0(struct estimate, trial->rows.n * trial->heads + 1);
	predict_held_out(plain, in_plain, trial->rows.n, trial->of_plain);
	predict_held_out(counters, in_counters, trial->rows.n, trial->of_counters);
	g_free(in_counters);
	g_free(in_plain);
	g_free(places);
}

static double usual_log_odds(const struct trial *trial, size_t head)
{
	double sum = 0.5; /* keeps the odds finite */

	for (size_t r = 0; r < trial->rows.n; r++)
		sum += probability_of(trial->of_counters[r * trial->heads + head].log_odds);
	return log_odds_of(sum / ((double)trial->rows.n + 1));
}

static void join_row(const struct trial *trial, size_t row, struct estimate *estimates)
{
	memcpy(estimates, trial->of_plain + row * trial->heads, trial->heads * sizeof(*estimates));
	estimates_join(trial->joint, estimates, trial->of_counters + row * trial->heads);
}

/* Per head, the mean squared error of the costs that advice would state with the present weights.
 * The caller g_free()s them. */
static double *errors_of(const struct trial *trial, const struct lineage *lineage)
{
	double *errors = g_new0(double, trial->heads + 1);
	struct estimate *estimates = g_new(struct estimate, trial->heads + 1);

	for (size_t r = lineage->first; r < lineage->end; r++) {
		const struct measurement *row = trial->rows.at[r];

		join_row(trial, r, estimates);
		for (size_t h = 0; h < trial->heads; h++) {
			const struct head *head = &trial->joint->heads.at[h];
			bool own =
				row->role == ROLE_FAULT && !strcmp(row->pathology, head->pathology);
			bool checked = head->counter_weight || !head->unchecked;
			double error = (checked ? estimate_cost(&estimates[h]) : 0) -
				       (own ? row->cost : 0);

			if (own || measurement_label(row, head->pathology) == LABEL_ABSENT)
				errors[h] +=
					error * error / (double)(lineage->end - lineage->first);
		}
	}
	g_free(estimates);
	return errors;
}

static void try_weights(const struct trial *trial)
{
	for (size_t w = 0; w < WEIGHTS; w++) {
		for (size_t h = 0; h < trial->heads; h++)
			trial->joint->heads.at[h].counter_weight =
				trial->counters->heads.at[h].unchecked ? 0 : weights[w];
		ARRAY_EACH(lineage, trial->lineages)
			lineage->errors[w] = errors_of(trial, lineage);
	}
}

/* By the lineages outside one fold. A greater weight has to be clearly better than a lesser, since
 * only the plain net has learned from real software. */
static void choose_weights(const struct trial *trial, unsigned left_out)
{
	for (size_t h = 0; h < trial->heads; h++) {
		size_t best = 0;

		for (size_t w = 1; w < WEIGHTS && !trial->counters->heads.at[h].unchecked; w++) {
			struct comparison comparison = { 0 };

			ARRAY_EACH(lineage, trial->lineages)
				if (lineage->fold != left_out)
					compare(&comparison, lineage->errors[best][h],
						lineage->errors[w][h]);
			if (is_clear_gain(&comparison, SURE_OF_WEIGHT))
				best = w;
		}
		trial->joint->heads.at[h].counter_weight = weights[best];
	}
}

static double sum_of(const double *values, size_t n)
{
	double sum = 0;

	for (size_t i = 0; i < n; i++)
		sum += values[i];
	return sum;
}

/* Each lineage is judged with weights that were chosen without it. */
static struct comparison compare_held_out(const struct trial *trial)
{
	struct comparison comparison = { 0 };

	for (unsigned fold = 0; fold < FOLDS; fold++) {
		choose_weights(trial, fold);
		ARRAY_EACH(lineage, trial->lineages) {
			if (lineage->fold != fold)
				continue;

			g_autofree double *errors = errors_of(trial, lineage);

			compare(&comparison, sum_of(lineage->errors[0], trial->heads),
				sum_of(errors, trial->heads));
		}
	}
	return comparison;
}

/* A pathology that the counters alone can check has their net's figures. */
static void settle_heads(const struct trial *trial)
{
	for (size_t h = 0; h < trial->heads; h++) {
		struct head *head = &trial->joint->heads.at[h];
		const struct head alone = *head;

		if (!alone.counter_weight || !alone.unchecked)
			continue;
		head_clear(head);
		*head = head_copy(&trial->counters->heads.at[h]);
		head->counter_weight = 1;
	}
}

static void trial_clear(struct trial *trial)
{
	ARRAY_EACH(lineage, trial->lineages)
		for (size_t w = 0; w < WEIGHTS; w++)
			g_free(lineage->errors[w]);
	ARRAY_FREE(trial->lineages);
	ARRAY_FREE(trial->rows);
	g_free(trial->of_plain);
	g_free(trial->of_counters);
}

struct counter_trial joint_fit(struct net *joint, struct fitted plain, struct fitted counters)
{
	struct trial trial = { joint, plain.net, counters.net, .heads = plain.net->heads.n };

	gather_rows(&trial, plain, counters);
	*joint = (struct net){ .sources = plain.net->sources | SOURCE_PMU,
			       .access_levels =
				       plain.net->access_levels & counters.net->access_levels,
			       .plain = plain.net };
	for (size_t h = 0; h < trial.heads; h++) {
		*ARRAY_ADD(joint->heads) = head_copy(&plain.net->heads.at[h]);
		joint->heads.at[h].usual_log_odds = usual_log_odds(&trial, h);
	}
	try_weights(&trial);

	const struct comparison comparison = compare_held_out(&trial);
	double lineages = fmax((double)trial.lineages.n, 1);
	struct counter_trial result = { trial.lineages.n, sqrt(comparison.before / lineages),
					sqrt(comparison.after / lineages), false };

	choose_weights(&trial, FOLDS);
	settle_heads(&trial);
	result.used =
		is_clear_gain(&comparison, SURE_OF_COUNTERS) && net_heads_with_counters(joint);
	if (!result.used) {
		net_clear(joint);
		*joint = (struct net){ 0 };
	}
	trial_clear(&trial);
	return result;
}
