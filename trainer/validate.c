#include "trainer/validate.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "models/decision.h"
#include "trainer/logistic.h"

#define LEAST_PRECISION 0.4
#define LEAST_RECALL 0.15
/* In use, a fault meets five members of which four know its kind; held out, it meets one that
 * does not. Its weight in the calibration makes up for that. */
#define PRESENT_WEIGHT 2.0
/* A curve that rests on a handful of families is itself noisy, so it is followed only in part. */
#define CURVE_SHARE 0.3

static void calibrate(struct head *head, const struct dataset *dataset, const float *outputs)
{
	size_t rows = dataset->rows.n, n = 0;
	float *targets = g_new0(float, 2 * rows + 1), *weights = targets + rows;
	double *errors = g_new0(double, rows + 1);
	struct logistic curve = { .n = 1, .inputs = { OUTPUT_PRESENCE }, .slopes = { 1 } };

	for (size_t r = 0; r < rows; r++) {
		const struct measurement *row = dataset->rows.at[r];
		enum label label = measurement_label(row, head->pathology);

		targets[r] = label == LABEL_PRESENT;
		weights[r] = (float)(label == LABEL_PRESENT  ? PRESENT_WEIGHT
				     : label == LABEL_ABSENT ? measurement_weight(row)
							     : 0);
		if (label == LABEL_PRESENT)
			errors[n++] = measurement_log_speedup(row) -
				      outputs[r * OUTPUTS + OUTPUT_SPEEDUP];
	}
	logistic_fit(&curve,
		     &(struct logistic_problem){ outputs, rows, OUTPUTS, targets, weights, 0.1, 0 },
		     40);
	head->bias = CURVE_SHARE * curve.bias;
	head->slope = 1 + CURVE_SHARE * (curve.slopes[0] - 1);
	if (n) {
		head->error_low = gsl_stats_select(errors, 1, n, n / 20);
		head->error_high = gsl_stats_select(errors, 1, n, n - 1 - n / 20);
	}
	g_free(errors);
	g_free(targets);
}

/* The head that speaks for a row when all are held out, or NULL. A second fault that the row may
 * have does not bid: to be outbid by it is no failure to see the first. */
static const struct head *speaker(const struct net *net, const struct dataset *dataset,
				  float *const *held_out, size_t row)
{
	float *outputs = g_new0(float, 1 + net->heads.n * OUTPUTS);

	for (size_t h = 0; h < net->heads.n; h++)
		outputs[h * OUTPUTS + OUTPUT_PRESENCE] =
			held_out[h] && measurement_label(dataset->rows.at[row],
							 net->heads.at[h].pathology) !=
						LABEL_UNKNOWN
				? head_calibrate(&net->heads.at[h],
						 held_out[h][row * OUTPUTS + OUTPUT_PRESENCE])
				: -INFINITY;

	struct decision decision = net_decide_from(net, outputs);

	decision_clear(&decision);
	g_free(outputs);
	return decision.winner.head;
}

static void score(struct head *head, const struct dataset *dataset,
		  const struct head *const *speakers)
{
	size_t present = 0, hits = 0, alarms = 0;

	for (size_t r = 0; r < dataset->rows.n; r++) {
		enum label label = measurement_label(dataset->rows.at[r], head->pathology);
		bool fires = speakers[r] == head;

		present += label == LABEL_PRESENT;
		hits += fires && label == LABEL_PRESENT;
		alarms += fires && label == LABEL_ABSENT;
	}
	head->precision = (double)hits / (double)MAX(hits + alarms, 1);
	head->recall = (double)hits / (double)MAX(present, 1);
}

void net_validate(struct net *net, const struct dataset *dataset, float *const *held_out)
{
	const struct head **speakers = g_new(const struct head *, dataset->rows.n + 1);

	for (size_t h = 0; h < net->heads.n; h++)
		if (held_out[h])
			calibrate(&net->heads.at[h], dataset, held_out[h]);
	for (size_t r = 0; r < dataset->rows.n; r++)
		speakers[r] = speaker(net, dataset, held_out, r);
	for (size_t h = 0; h < net->heads.n; h++) {
		struct head *head = &net->heads.at[h];

		if (!held_out[h])
			continue;
		score(head, dataset, speakers);
		if (head->precision < LEAST_PRECISION || head->recall < LEAST_RECALL)
			head_give_up(head, "the events available cannot tell it from other code");
	}
	g_free(speakers);
}
