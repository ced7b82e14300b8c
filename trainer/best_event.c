/* The score test of a logistic regression that has no inputs yet. */
#include "trainer/best_event.h"

#include <math.h>

#define PRESENT_SHARE 0.12     /* of the weight */
#define OTHER_FAULT_WEIGHT 0.4 /* to be told from healthy code matters more */
#define RIDGE 60.0	       /* favours an event that follows the fault broadly */
/* An input that speaks against a fault is often a mere quirk of its few kernels. It must explain
 * more to be chosen. */
#define AGAINST 0.25

struct labelled {
	bool present;
	double weight; /* 0 leaves the row out */
};

/* Returns the weighted share of the rows that have the fault. */
static double label_rows(struct labelled *rows, const struct dataset *dataset,
			 const char *pathology)
{
	double present = 0, absent = 0, absent_weight = 0;

	for (size_t r = 0; r < dataset->rows.n; r++) {
		const struct measurement *row = dataset->rows.at[r];
		enum label label = measurement_label(row, pathology);

		rows[r].present = label == LABEL_PRESENT;
		present += label == LABEL_PRESENT;
		absent += label == LABEL_ABSENT;
		if (label == LABEL_ABSENT)
			absent_weight += rows[r].weight =
				measurement_label(row, row->pathology) == LABEL_PRESENT
					? OTHER_FAULT_WEIGHT
					: 1;
	}
	if (!present || !absent)
		return 0;
	for (size_t r = 0; r < dataset->rows.n; r++)
		if (rows[r].present)
			rows[r].weight = PRESENT_SHARE * absent / present;
	return PRESENT_SHARE * absent / (PRESENT_SHARE * absent + absent_weight);
}

/* Each column's covariance with the labels, squared, over its variance. */
static size_t best_column(const struct dataset *dataset, const struct labelled *rows, double share)
{
	size_t columns = dataset->inputs.n, best = NONE;
	double *products = g_new0(double, 3 * columns + 1);
	double *sums = products + columns, *squares = sums + columns, total = 0, best_score = 0;

	for (size_t r = 0; r < dataset->rows.n; r++) {
		const float *values = dataset_row(dataset, r);
		double residual = rows[r].weight * (rows[r].present - share);
		double variance = rows[r].weight * share * (1 - share);

		total += variance;
		for (size_t c = 0; c < columns && variance > 0; c++) {
			products[c] += residual * values[c];
			sums[c] += variance * values[c];
			squares[c] += variance * values[c] * values[c];
		}
	}
	for (size_t c = 0; c < columns; c++) {
		double score = products[c] * products[c] * (products[c] < 0 ? AGAINST : 1) /
			       (squares[c] - sums[c] * sums[c] / total + RIDGE);

		if (score > best_score) {
			best_score = score;
			best = c;
		}
	}
	g_free(products);
	return best;
}

size_t best_input(const struct dataset *dataset, const char *pathology)
{
	struct labelled *rows = g_new0(struct labelled, dataset->rows.n + 1);
	double share = label_rows(rows, dataset, pathology);
	size_t best = share > 0 ? best_column(dataset, rows, share) : NONE;

	g_free(rows);
	return best;
}
