/* Ridge logistic regression, and the selection of inputs by it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
	LOGISTIC_MOST_INPUTS = 48,
};

struct logistic_problem {
	const float *matrix; /* a row after another */
	size_t rows, columns;
	const float *targets; /* 0 or 1 */
	const float *weights; /* 0 leaves a row out */
	double ridge;
	double least_score; /* that an input needs to be selected, after the first */
};

/* A zeroed one has no inputs yet. */
struct logistic {
	size_t n, inputs[LOGISTIC_MOST_INPUTS];
	double bias, slopes[LOGISTIC_MOST_INPUTS];
};

/* Takes Newton steps from the present coefficients. */
void logistic_fit(struct logistic *model, const struct logistic_problem *problem, unsigned steps);

/* Adds inputs until there are `n`: each time the one that correlates best with what the others
 * leave unexplained. The first is the best single input. */
void logistic_select(struct logistic *model, const struct logistic_problem *problem, size_t n);
