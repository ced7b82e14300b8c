/* The counters' net learns from a few kernels of each fault, which each have the counters to
 * themselves. This makes their rows more like those of the functions that it will judge. */
#pragma once

#include <gsl/gsl_rng.h>

#include "trainer/dataset.h"

/* `inputs` are the scaled counts of one example. */
void counter_noise_add(const struct dataset *dataset, gsl_rng *random, float *inputs);
