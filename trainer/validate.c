#include "trainer/validate.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "trainer/members.h"

#define LEAST_PRECISION 0.4
#define LEAST_RECALL 0.15
#define ACCUSING_SHARE 0.1
#define RANGE_HOLDS 0.8
/* A fault that is missed mostly lies outside its range, so those that are found must make up. */
#define FOUND_RANGE_HOLDS 0.87
#define WRONGLY_RULED_OUT 0.01 /* of the costly faults */
/* Few rows can show no more than this, either way. */
#define LEAST_NEGLIGIBLE_CHANCE 0.001
#define MOST_NEGLIGIBLE_CHANCE 0.05
#define MOST_WIDENING 3.0

struct values {
	ARRAY_FIELDS(double);
};

struct tally {
	size_t present, hits, alarms;
};

/* Over the held-out rows that have a costly fault. */
struct errors {
	struct values chances; /* that the net gave it */
	struct values costs;   /* how far its cost was off */
	struct values widths;  /* the same for those that were found, in half widths of the range */
};

void dataset_predict(const struct dataset *dataset, size_t row, struct predictor *predictor,
		     struct estimate *estimates)
{
	float *inputs = g_new(float, CONTEXT_INPUTS + dataset->inputs.n);

	net_context(inputs, dataset->rows.at[row]->access, dataset->rows.at[row]->samples);
	memcpy(inputs + CONTEXT_INPUTS, dataset_row(dataset, row),
	       dataset->inputs.n * sizeof(*inputs));
	predictor_run(predictor, inputs, estimates);
	g_free(inputs);
}

bool estimate_accuses(const struct estimate *estimate)
{
	return estimate_quantile(estimate, 1 - SURE_CHANCE) >= ACCUSING_SHARE;
}

static void add_error(struct errors *errors, const struct estimate *estimate, double cost)
{
	bool found = estimate_accuses(estimate);

	*ARRAY_ADD(errors->chances) = probability_of(estimate->log_odds);
	*ARRAY_ADD(errors->costs) =
		fabs(cost - (found ? probability_of(estimate->centre) : estimate->share));
	if (found)
		*ARRAY_ADD(errors->widths) =
			fabs(log_odds_of(fmin(cost, 0.99)) - estimate->centre) /
			(estimate->scale * log_odds_of((1 + RANGE_HOLDS) / 2));
}

static void judge_fold(const struct net *net, const struct dataset *dataset, unsigned fold,
		       struct tally *tallies, struct errors *errors)
{
	struct predictor *predictor = predictor_new(net, fold);
	struct estimate *estimates = g_new(struct estimate, net->heads.n + 1);

	for (size_t r = 0; r < dataset->rows.n; r++) {
		if (dataset->folds[r] != fold)
			continue;
		dataset_predict(dataset, r, predictor, estimates);
		for (size_t h = 0; h < net->heads.n; h++) {
			const struct measurement *row = dataset->rows.at[r];
			enum label label = measurement_label(row, net->heads.at[h].pathology);
			bool accused = estimate_accuses(&estimates[h]);

			tallies[h].present += label == LABEL_PRESENT;
			tallies[h].hits += accused && label == LABEL_PRESENT;
			tallies[h].alarms += accused && label == LABEL_ABSENT;
			if (label == LABEL_PRESENT)
				add_error(errors, &estimates[h], row->cost);
		}
	}
	g_free(estimates);
	predictor_free(predictor);
}

/* Frees the values. */
static double take_quantile(struct values *values, double fraction, double otherwise)
{
	double result = values->n ? gsl_stats_select(values->at, 1, values->n,
						     (size_t)(fraction * (double)(values->n - 1)))
				  : otherwise;

	ARRAY_FREE(*values);
	return result;
}

static void widen_ranges(const struct net *net, double factor)
{
	ARRAY_EACH(member, net->members)
		for (size_t h = 0; h < net->heads.n; h++)
			*member_bias(net, *member, head_output(h, OUTPUT_WIDTH)) +=
				(float)log(factor);
}

static void score(struct head *head, const struct tally *tally)
{
	head->precision = (double)tally->hits / (double)MAX(tally->hits + tally->alarms, 1);
	head->recall = (double)tally->hits / (double)MAX(tally->present, 1);
	if (!head->unchecked && (head->precision < LEAST_PRECISION || head->recall < LEAST_RECALL))
		head_give_up(head, "the events available cannot tell it from other code");
}

void net_validate(struct net *net, const struct dataset *dataset)
{
	struct tally *tallies = g_new0(struct tally, net->heads.n + 1);
	struct errors errors = { 0 };

	for (unsigned fold = 0; fold < net->members.n; fold++)
		judge_fold(net, dataset, fold, tallies, &errors);
	for (size_t h = 0; h < net->heads.n; h++)
		score(&net->heads.at[h], &tallies[h]);

	double widening = take_quantile(&errors.widths, FOUND_RANGE_HOLDS, 1);
	double negligible = take_quantile(&errors.chances, WRONGLY_RULED_OUT, 0);

	widen_ranges(net, CLAMP(widening, 1 / MOST_WIDENING, MOST_WIDENING));
	net->negligible_chance = CLAMP(negligible, LEAST_NEGLIGIBLE_CHANCE, MOST_NEGLIGIBLE_CHANCE);
	net->cost_error = take_quantile(&errors.costs, 0.5, NAN);
	g_free(tallies);
}
