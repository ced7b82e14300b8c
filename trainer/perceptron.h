/* Gradient descent on one member of a net. FANN runs the result; its own training has no softmax
 * and takes one row at a time, which is many times slower. */
#pragma once

#include <gsl/gsl_rng.h>

#include "models/net.h"

enum {
	BATCH = 64, /* examples in a step */
};

struct perceptron;

/* Starts from a member's weights. */
struct perceptron *perceptron_new(const struct net *net, const float *weights);
void perceptron_free(struct perceptron *perceptron);
void perceptron_export(const struct perceptron *perceptron, float *weights);

/* A step: fill each example's inputs, run, replace its outputs by the loss's gradient, descend. */
float *perceptron_inputs(const struct perceptron *perceptron, size_t example);
/* `random` may be NULL. It adds noise of that deviation to the hidden neurons' sums. */
void perceptron_run(struct perceptron *perceptron, gsl_rng *random, float noise);
float *perceptron_outputs(const struct perceptron *perceptron, size_t example);
/* By Adam. Weights, but no biases, also shrink by `rate` times `decay`. */
void perceptron_descend(struct perceptron *perceptron, float rate, float decay);

/* In a linear net, keeps all weights of that output at 0 but those of one input and the bias. */
void perceptron_restrict(struct perceptron *perceptron, size_t output, size_t input);
