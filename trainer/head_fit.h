/* Training one pathology's head. Heads are independent, so each may have a thread. */
#pragma once

#include "trainer/dataset.h"
#include "trainer/logistic.h"

struct recipe {
	size_t inputs; /* selected per member */
	size_t hidden; /* 0 for a linear model */
	size_t steps;  /* of gradient descent per member */
	uint64_t seed;
};

/* Selects up to `n` inputs for a pathology, the best first, with the rows of `fold` left out;
 * FOLDS leaves none out. */
struct logistic select_inputs(const struct dataset *dataset, const uint8_t *labels, unsigned fold,
			      size_t n);

/* Fits a head that has only its words. Returns, for each row, the OUTPUTS of the member that never
 * saw its family, which the caller g_free()s; or NULL if the head is left unchecked. */
float *head_fit(struct head *head, const struct dataset *dataset, const struct event_table *events,
		const struct recipe *recipe);

/* Adapts a head that was fitted elsewhere to these rows. It keeps its calibration and figures. */
void head_tune(struct head *head, const struct dataset *dataset, const struct recipe *recipe);
