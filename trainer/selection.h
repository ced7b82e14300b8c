/* Which single events follow a pathology. */
#pragma once

#include "trainer/dataset.h"
#include "trainer/logistic.h"

/* Selects up to `n` of the dataset's inputs for a pathology, the best first. */
struct logistic select_inputs(const struct dataset *dataset, const char *pathology, size_t n);
