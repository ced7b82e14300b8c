#include "trainer/selection.h"

#define PRESENT_SHARE 0.12     /* of the weight */
#define OTHER_FAULT_WEIGHT 0.4 /* to be told from healthy code matters more */
#define BROAD_RIDGE 60.0
#define FINE_RIDGE 3.0
#define LEAST_SCORE 1.0 /* one event may say it all, and further ones would only fit the noise */
#define LEAST_PMU_SCORE 2.0

struct logistic select_inputs(const struct dataset *dataset, const char *pathology, size_t n)
{
	size_t rows = dataset->rows.n, present = 0, absent = 0;
	float *targets = g_new0(float, 2 * rows + 1), *weights = targets + rows;
	struct logistic model = { 0 };

	for (size_t r = 0; r < rows; r++) {
		const struct measurement *row = dataset->rows.at[r];
		enum label label = measurement_label(row, pathology);

		targets[r] = label == LABEL_PRESENT;
		present += label == LABEL_PRESENT;
		absent += label == LABEL_ABSENT;
		if (label == LABEL_ABSENT)
			weights[r] = measurement_label(row, row->pathology) == LABEL_PRESENT
					     ? OTHER_FAULT_WEIGHT
					     : 1;
	}
	for (size_t r = 0; r < rows; r++)
		if (targets[r])
			weights[r] = (float)(PRESENT_SHARE * (double)absent / (double)present);

	struct logistic_problem problem = { dataset->matrix,
					    rows,
					    dataset->inputs.n,
					    targets,
					    weights,
					    BROAD_RIDGE,
					    dataset->sources & SOURCE_PMU ? LEAST_PMU_SCORE
									  : LEAST_SCORE };

	/* First the events that follow the fault broadly, then those that tell it from look-alikes.
	 */
	if (present && absent) {
		logistic_select(&model, &problem, (n + 1) / 2);
		problem.ridge = FINE_RIDGE;
		logistic_select(&model, &problem, n);
	}
	g_free(targets);
	return model;
}
