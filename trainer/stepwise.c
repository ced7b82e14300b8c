#include "trainer/stepwise.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_statistics_float.h>
#include <math.h>

/* The variance that sampling will add to an input, whose own is about 1. Counted rows are exact,
 * and without this a trace by which two twins differ would look like a signal. */
#define SAMPLING_VARIANCE 0.03
/* Among thousands of events, some explain this many rows' worth of any pathology by luck. */
#define LUCKY_ROWS 12.0

struct choice {
	size_t column;
	double price;
	float *factor; /* its row of the covariances' Cholesky factor */
};

struct stepwise {
	const struct dataset *dataset;
	size_t rows, columns, subjects;
	float *centred;		   /* the dataset's matrix, less each column's mean */
	double *first_covariances; /* as below, before any choice */
	/* These three leave out what the chosen columns explain: */
	double *variances;   /* per column */
	double *covariances; /* per subject and column, with labels whose variance is 1 */
	double *unexplained; /* per subject */
	ARRAY(struct choice) chosen;
};

/* Of each column with one that has a mean of 0, and an element every `stride`. */
static float *covariances_with(const struct stepwise *stepwise, const float *column, size_t stride)
{
	float *result = g_new0(float, stepwise->columns + 1);

	cblas_sgemv(CblasRowMajor, CblasTrans, (int)stepwise->rows, (int)stepwise->columns,
		    1 / (float)stepwise->rows, stepwise->centred, (int)stepwise->columns, column,
		    (int)stride, 0, result, 1);
	return result;
}

static void centre_columns(struct stepwise *stepwise)
{
	size_t rows = stepwise->rows, columns = stepwise->columns;
	double *means = g_new0(double, columns);

	for (size_t r = 0; r < rows; r++)
		for (size_t c = 0; c < columns; c++)
			means[c] += dataset_row(stepwise->dataset, r)[c] / (double)rows;
	for (size_t r = 0; r < rows; r++)
		for (size_t c = 0; c < columns; c++) {
			double value = dataset_row(stepwise->dataset, r)[c] - means[c];

			stepwise->centred[r * columns + c] = (float)value;
			stepwise->variances[c] += value * value / (double)rows;
		}
	g_free(means);
}

/* Half, if the row may have the fault beside its own. */
static float label_of(const struct measurement *row, const char *pathology)
{
	if (measurement_label(row, pathology) == LABEL_PRESENT)
		return 1;
	return row->role == ROLE_FAULT && measurement_may_have(row, pathology) ? 0.5F : 0;
}

/* The columns are centred, so the labels need not be. */
static void add_subject(struct stepwise *stepwise, size_t subject, const char *pathology)
{
	float *labels = g_new(float, stepwise->rows);

	for (size_t r = 0; r < stepwise->rows; r++)
		labels[r] = label_of(stepwise->dataset->rows.at[r], pathology);

	float *covariances = covariances_with(stepwise, labels, 1);
	double variance = gsl_stats_float_variance(labels, 1, stepwise->rows);

	for (size_t c = 0; c < stepwise->columns && variance > 0; c++)
		stepwise->covariances[subject * stepwise->columns + c] =
			covariances[c] / sqrt(variance);
	stepwise->unexplained[subject] = 1;
	g_free(covariances);
	g_free(labels);
}

struct stepwise *stepwise_new(const struct dataset *dataset, const struct subject *subjects,
			      size_t n)
{
	struct stepwise *stepwise = g_new(struct stepwise, 1);
	size_t rows = dataset->rows.n, columns = dataset->inputs.n, cells = n * columns + 1,
	       values = rows * columns;

	*stepwise = (struct stepwise){ dataset,
				       rows,
				       columns,
				       n,
				       .centred = g_new(float, values),
				       .variances = g_new0(double, columns),
				       .covariances = g_new0(double, cells),
				       .unexplained = g_new0(double, n + 1) };
	centre_columns(stepwise);
	for (size_t s = 0; s < n; s++)
		add_subject(stepwise, s, subjects[s].pathology);
	stepwise->first_covariances = g_memdup2(stepwise->covariances, cells * sizeof(double));
	return stepwise;
}

void stepwise_free(struct stepwise *stepwise)
{
	ARRAY_EACH(choice, stepwise->chosen)
		g_free(choice->factor);
	ARRAY_FREE(stepwise->chosen);
	g_free(stepwise->unexplained);
	g_free(stepwise->first_covariances);
	g_free(stepwise->covariances);
	g_free(stepwise->variances);
	g_free(stepwise->centred);
	g_free(stepwise);
}

/* Squares make the first event for a pathology worth more than a further one for another. */
static double gain_of(const struct stepwise *stepwise, double unexplained, double explained)
{
	double luck = unexplained * LUCKY_ROWS / (double)stepwise->rows;
	double left = unexplained - fmax(explained - luck, 0);

	return unexplained * unexplained - left * left;
}

static double worth_of(const struct stepwise *stepwise, size_t column)
{
	double worth = 0;

	for (size_t s = 0; s < stepwise->subjects; s++) {
		double covariance = stepwise->covariances[s * stepwise->columns + column];

		worth += gain_of(stepwise, stepwise->unexplained[s],
				 covariance * covariance /
					 (stepwise->variances[column] + SAMPLING_VARIANCE));
	}
	return worth;
}

/* Returns the column's factor. */
static float *account_for(struct stepwise *stepwise, size_t chosen)
{
	size_t columns = stepwise->columns;
	float *factor = covariances_with(stepwise, stepwise->centred + chosen, columns);
	double deviation = sqrt(stepwise->variances[chosen] + SAMPLING_VARIANCE);

	ARRAY_EACH(earlier, stepwise->chosen)
		cblas_saxpy((int)columns, -earlier->factor[chosen], earlier->factor, 1, factor, 1);
	cblas_sscal((int)columns, (float)(1 / deviation), factor, 1);
	for (size_t s = 0; s < stepwise->subjects; s++) {
		double *covariances = stepwise->covariances + s * columns;
		double explained = covariances[chosen] / deviation;

		stepwise->unexplained[s] -= explained * explained;
		for (size_t c = 0; c < columns; c++)
			covariances[c] -= explained * factor[c];
	}
	for (size_t c = 0; c < columns; c++)
		stepwise->variances[c] -= factor[c] * factor[c];
	stepwise->variances[chosen] = INFINITY; /* nothing more comes of it */
	return factor;
}

size_t stepwise_add(struct stepwise *stepwise, const double *prices)
{
	size_t best = NONE;
	double most = 0;

	for (size_t c = 0; c < stepwise->columns; c++) {
		double worth = worth_of(stepwise, c) / prices[c];

		if (worth > most) {
			most = worth;
			best = c;
		}
	}
	if (best == NONE)
		return NONE;

	float *factor = account_for(stepwise, best);

	*ARRAY_ADD(stepwise->chosen) = (struct choice){ best, prices[best], factor };
	return best;
}

/* The covariances of the chosen columns and then the labels. Those between two labels are not
 * needed.
 */
static double *moments_of(const struct stepwise *stepwise, size_t size)
{
	const struct choice *chosen = stepwise->chosen.at;
	size_t n = stepwise->chosen.n;
	double *moments = g_new0(double, size *size + 1);

	for (size_t i = 0; i < n; i++) {
		float *own = covariances_with(stepwise, stepwise->centred + chosen[i].column,
					      stepwise->columns);

		for (size_t j = 0; j < size; j++)
			moments[i * size + j] = moments[j * size + i] =
				j < n ? own[chosen[j].column]
				      : stepwise->first_covariances[(j - n) * stepwise->columns +
								    chosen[i].column];
		moments[i * size + i] += SAMPLING_VARIANCE;
		g_free(own);
	}
	for (size_t s = n; s < size; s++)
		moments[s * size + s] = 1;
	return moments;
}

/* The sweep operator. It puts a column into the regression; the second time, it takes it out. */
static void sweep_on(double *moments, size_t size, size_t pivot)
{
	double *row = moments + pivot * size, diagonal = row[pivot];

	for (size_t i = 0; i < size; i++)
		for (size_t j = 0; j < size && i != pivot; j++)
			if (j != pivot)
				moments[i * size + j] -= row[i] * row[j] / diagonal;
	for (size_t i = 0; i < size; i++)
		row[i] = moments[i * size + pivot] = row[i] / diagonal;
	row[pivot] = -1 / diagonal;
}

static double loss_without(const struct stepwise *stepwise, const double *moments, size_t size,
			   size_t i)
{
	double loss = 0;

	for (size_t s = stepwise->chosen.n; s < size; s++) {
		double explained =
			moments[i * size + s] * moments[i * size + s] / -moments[i * size + i];

		loss += gain_of(stepwise, moments[s * size + s] + explained, explained);
	}
	return loss / stepwise->chosen.at[i].price;
}

size_t *stepwise_order(const struct stepwise *stepwise, size_t *n)
{
	size_t size = stepwise->chosen.n + stepwise->subjects;
	size_t *order = g_new0(size_t, size + 1);
	double *moments = moments_of(stepwise, size);
	bool *gone = g_new0(bool, size + 1);

	*n = stepwise->chosen.n;
	for (size_t i = 0; i < *n; i++)
		sweep_on(moments, size, i);
	for (size_t left = *n; left--;) {
		size_t weakest = 0;
		double least = INFINITY;

		for (size_t i = 0; i < *n; i++) {
			double loss = gone[i] ? INFINITY : loss_without(stepwise, moments, size, i);

			if (loss <= least) {
				least = loss;
				weakest = i;
			}
		}
		gone[weakest] = true;
		order[left] = stepwise->chosen.at[weakest].column;
		sweep_on(moments, size, weakest);
	}
	g_free(gone);
	g_free(moments);
	return order;
}
