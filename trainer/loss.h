/* How wrong a net's outputs are on one example. */
#pragma once

#include "trainer/examples.h"

/* Replaces the outputs by the gradient of their negative log likelihood. */
void loss_gradient(float *outputs, const struct target *targets, size_t heads);
