#include "trainer/logistic.h"

#include <glib.h>
#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

#include "models/predictor.h"

/* A row that is explained this well changes no sum. Most rows soon are, which is the speed-up. */
#define SETTLED 2e-3
#define LONGEST_STEP 2.0
/* An input that speaks against a fault is often a mere quirk of its few kernels. It must explain
 * more to be chosen. */
#define AGAINST 0.25

enum {
	TERMS = LOGISTIC_MOST_INPUTS + 1,
};

static double probability(const struct logistic *model, const float *row)
{
	double log_odds = model->bias;

	for (size_t i = 0; i < model->n; i++)
		log_odds += model->slopes[i] * row[model->inputs[i]];
	return probability_of(log_odds);
}

static void newton_step(struct logistic *model, const struct logistic_problem *problem,
			double longest)
{
	size_t n = model->n + 1;
	double hessian[TERMS * TERMS] = { 0 }, gradient[TERMS] = { 0 }, terms[TERMS] = { 1 };

	for (size_t r = 0; r < problem->rows; r++) {
		const float *row = problem->matrix + r * problem->columns;
		double weight = problem->weights[r];
		double p = weight ? probability(model, row) : 0, residual = problem->targets[r] - p;

		if (weight * fabs(residual) < SETTLED)
			continue;
		for (size_t i = 1; i < n; i++)
			terms[i] = row[model->inputs[i - 1]];
		cblas_daxpy((int)n, weight * residual, terms, 1, gradient, 1);
		cblas_dsyr(CblasRowMajor, CblasLower, (int)n, weight * p * (1 - p), terms, 1,
			   hessian, (int)n);
	}
	hessian[0] += 0.1;
	for (size_t i = 1; i < n; i++) {
		hessian[i * n + i] += problem->ridge;
		gradient[i] -= problem->ridge * model->slopes[i - 1];
	}

	gsl_matrix_view matrix = gsl_matrix_view_array(hessian, n, n);
	gsl_vector_view step = gsl_vector_view_array(gradient, n);

	if (gsl_linalg_cholesky_decomp1(&matrix.matrix) ||
	    gsl_linalg_cholesky_svx(&matrix.matrix, &step.vector))
		return;

	double scale = fmin(1, longest / cblas_dnrm2((int)n, gradient, 1));

	model->bias += scale * gradient[0];
	for (size_t i = 1; i < n; i++)
		model->slopes[i - 1] += scale * gradient[i];
}

void logistic_fit(struct logistic *model, const struct logistic_problem *problem, unsigned steps)
{
	/* Where most rows are saturated, full steps would swing back and forth. */
	for (unsigned step = 0; step < steps; step++)
		newton_step(model, problem, LONGEST_STEP / (1 + step / 2.0));
}

/* The score test: each column's covariance with the residual, over its variance. */
static size_t best_next_input(const struct logistic *model, const struct logistic_problem *problem)
{
	size_t columns = problem->columns, best = NONE;
	float *products = g_new0(float, 3 * columns + 1), *sums = products + columns,
	      *squares = sums + columns;
	double total = 1e-9, residuals = 0, best_score = model->n ? problem->least_score : 0;

	for (size_t r = 0; r < problem->rows; r++) {
		const float *row = problem->matrix + r * columns;
		double p = problem->weights[r] ? probability(model, row) : 0;
		float residual = (float)(problem->weights[r] * (problem->targets[r] - p));
		float variance = (float)(problem->weights[r] * p * (1 - p));

		if (fabsf(residual) < SETTLED)
			continue;
		total += variance;
		residuals += residual;
		for (size_t c = 0; c < columns; c++) {
			products[c] += residual * row[c];
			sums[c] += variance * row[c];
			squares[c] += variance * row[c] * row[c];
		}
	}
	for (size_t i = 0; i < model->n; i++)
		squares[model->inputs[i]] = INFINITY;
	for (size_t c = 0; c < columns; c++) {
		double mean = sums[c] / total, covariance = products[c] - mean * residuals;
		double score =
			covariance * covariance / (squares[c] - mean * sums[c] + problem->ridge);

		if (covariance < 0)
			score *= AGAINST;
		if (score > best_score) {
			best_score = score;
			best = c;
		}
	}
	g_free(products);
	return best;
}

void logistic_select(struct logistic *model, const struct logistic_problem *problem, size_t n)
{
	logistic_fit(model, problem, 4);
	while (model->n < MIN(n, LOGISTIC_MOST_INPUTS)) {
		size_t input = best_next_input(model, problem);

		if (input == NONE)
			return;
		model->slopes[model->n] = 0;
		model->inputs[model->n++] = input;
		logistic_fit(model, problem, model->n < 4 ? 5 : 2);
	}
}
