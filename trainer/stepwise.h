/* Stepwise selection of a dataset's inputs by least squares, for all pathologies at once. An input
 * is worth what it explains beside the others, so a twin of one is worth nothing, and one that
 * tells two causes of another apart is worth much. */
#pragma once

#include "trainer/dataset.h"
#include "trainer/train.h"

struct stepwise;

/* The dataset must have inputs, and outlive it. */
struct stepwise *stepwise_new(const struct dataset *dataset, const struct subject *subjects,
			      size_t n);
void stepwise_free(struct stepwise *stepwise);

/* Chooses the input that is worth most for its price, and returns it; NONE if none is worth
 * anything.
 */
size_t stepwise_add(struct stepwise *stepwise, const double *prices);

/* The chosen inputs, the least needed last. An early choice that follows several faults may have
 * become needless, so the order is that of taking them away again. The caller g_free()s them. */
size_t *stepwise_order(const struct stepwise *stepwise, size_t *n);
