#include "trainer/perceptron.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

#define MOMENTUM 0.9F
#define VARIANCE_MEMORY 0.99F
#define LEAST_VARIANCE 1e-8F

/* Neither clone fuses or reorders operations, so every CPU gets the same bits. */
#ifdef __x86_64__
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

enum {
	NOISE_TABLE = 4096,
	LANES = 8,
	BLOCK_ROWS = 4,
	BLOCK_COLUMNS = 2 * LANES,
};

typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

/* Each example has its `neurons` values, then a 1 for the biases, then zeros up to `stride`. */
struct layer {
	size_t neurons, stride;
	float *values;
	/* From the layer before: a row for each of its values. */
	float *weights, *gradient, *momentum, *variance;
};

struct perceptron {
	struct layer layers[NET_MOST_LAYERS];
	size_t n_layers, steps;
	float *transposed, *errors;
	float *noise;	    /* drawn once, and read from a random start */
	size_t *only_input; /* per output, or NULL */
};

/* A matrix that may be read transposed. */
struct view {
	const float *at;
	size_t row_step, column_step;
};

/* c (m x n) = a (m x k) times b (k x n). A block's sums stay in registers. */
VECTORISED static void multiply(float *c, struct view a, const float *b, size_t m, size_t k,
				size_t n)
{
	for (size_t j = 0; j < n; j += BLOCK_COLUMNS)
		for (size_t i = 0; i < m; i += BLOCK_ROWS) {
			lanes left[BLOCK_ROWS] = { 0 }, right[BLOCK_ROWS] = { 0 };

			for (size_t p = 0; p < k; p++) {
				const lanes *row = (const lanes *)(b + p * n + j);

#pragma GCC unroll 4
				for (size_t r = 0; r < BLOCK_ROWS; r++) {
					float factor =
						a.at[(i + r) * a.row_step + p * a.column_step];

					left[r] += factor * row[0];
					right[r] += factor * row[1];
				}
			}
#pragma GCC unroll 4
			for (size_t r = 0; r < BLOCK_ROWS; r++) {
				*(lanes *)(c + (i + r) * n + j) = left[r];
				*(lanes *)(c + (i + r) * n + j + LANES) = right[r];
			}
		}
}

static size_t weight_room(const struct layer *layer)
{
	return layer[-1].stride * layer->stride;
}

struct perceptron *perceptron_new(const struct net *net, const float *weights)
{
	struct perceptron *perceptron = g_new0(struct perceptron, 1);
	size_t sizes[NET_MOST_LAYERS], most_weights = 1, widest = 1;

	perceptron->n_layers = net_layers(net, sizes);
	for (size_t l = 0; l < perceptron->n_layers; l++) {
		struct layer *layer = &perceptron->layers[l];

		layer->neurons = sizes[l];
		layer->stride = (sizes[l] / BLOCK_COLUMNS + 1) * BLOCK_COLUMNS;
		layer->values = g_new0(float, layer->stride *BATCH);
		if (!l)
			continue;

		size_t room = weight_room(layer);

		layer->weights = g_new0(float, 4 * room);
		layer->gradient = layer->weights + room;
		layer->momentum = layer->gradient + room;
		layer->variance = layer->momentum + room;
		for (size_t to = 0; to < layer->neurons; to++)
			for (size_t from = 0; from <= layer[-1].neurons; from++)
				layer->weights[from * layer->stride + to] = *weights++;
		most_weights = MAX(most_weights, room);
		widest = MAX(widest, layer->stride);
	}
	perceptron->transposed = g_new(float, most_weights);
	perceptron->errors = g_new(float, widest *BATCH);
	return perceptron;
}

void perceptron_free(struct perceptron *perceptron)
{
	for (size_t l = 0; l < perceptron->n_layers; l++) {
		g_free(perceptron->layers[l].values);
		g_free(perceptron->layers[l].weights);
	}
	g_free(perceptron->transposed);
	g_free(perceptron->errors);
	g_free(perceptron->noise);
	g_free(perceptron->only_input);
	g_free(perceptron);
}

void perceptron_export(const struct perceptron *perceptron, float *weights)
{
	for (size_t l = 1; l < perceptron->n_layers; l++) {
		const struct layer *layer = &perceptron->layers[l];

		for (size_t to = 0; to < layer->neurons; to++)
			for (size_t from = 0; from <= layer[-1].neurons; from++)
				*weights++ = layer->weights[from * layer->stride + to];
	}
}

float *perceptron_inputs(const struct perceptron *perceptron, size_t example)
{
	return perceptron->layers[0].values + example * perceptron->layers[0].stride;
}

float *perceptron_outputs(const struct perceptron *perceptron, size_t example)
{
	const struct layer *last = &perceptron->layers[perceptron->n_layers - 1];

	return last->values + example * last->stride;
}

void perceptron_restrict(struct perceptron *perceptron, size_t output, size_t input)
{
	if (!perceptron->only_input)
		perceptron->only_input = g_new0(size_t, perceptron->layers[1].stride);
	perceptron->only_input[output] = input;
}

static void set_bias_column(const struct layer *layer, float value)
{
	for (size_t example = 0; example < BATCH; example++)
		layer->values[example * layer->stride + layer->neurons] = value;
}

/* FANN_ELLIOT_SYMMETRIC. */
VECTORISED static void activate(float *values, size_t n)
{
	for (size_t i = 0; i < n; i++)
		values[i] /= 1 + fabsf(values[i]);
}

static void add_noise(struct perceptron *perceptron, const struct layer *layer, gsl_rng *random,
		      float deviation)
{
	if (!perceptron->noise) {
		perceptron->noise = g_new(float, NOISE_TABLE + NET_MOST_NEURONS);
		for (size_t i = 0; i < NOISE_TABLE + NET_MOST_NEURONS; i++)
			perceptron->noise[i] = (float)gsl_ran_gaussian_ziggurat(random, 1);
	}
	for (size_t example = 0; example < BATCH; example++) {
		const float *noise = perceptron->noise + gsl_rng_uniform_int(random, NOISE_TABLE);

		for (size_t i = 0; i < layer->neurons; i++)
			layer->values[example * layer->stride + i] += deviation * noise[i];
	}
}

void perceptron_run(struct perceptron *perceptron, gsl_rng *random, float noise)
{
	for (size_t l = 1; l < perceptron->n_layers; l++) {
		const struct layer *layer = &perceptron->layers[l], *before = layer - 1;

		set_bias_column(before, 1);
		multiply(layer->values, (struct view){ before->values, before->stride, 1 },
			 layer->weights, BATCH, before->neurons + 1, layer->stride);
		if (l + 1 == perceptron->n_layers)
			break;
		if (random)
			add_noise(perceptron, layer, random, noise);
		activate(layer->values, BATCH * layer->stride);
	}
}

/* Replaces the values of the layer before by the gradient of its sums. The slope of the activation
 * is 0 at 1, which keeps the biases' column out. */
VECTORISED static void pass_back(const struct perceptron *perceptron, const struct layer *layer)
{
	const struct layer *before = layer - 1;

	for (size_t from = 0; from < before->stride; from++)
		for (size_t to = 0; to < layer->neurons; to++)
			perceptron->transposed[to * before->stride + from] =
				layer->weights[from * layer->stride + to];
	multiply(perceptron->errors, (struct view){ layer->values, layer->stride, 1 },
		 perceptron->transposed, BATCH, layer->neurons, before->stride);
	for (size_t i = 0; i < BATCH * before->stride; i++) {
		float gap = 1 - fabsf(before->values[i]);

		before->values[i] = perceptron->errors[i] * gap * gap;
	}
}

VECTORISED static void update(const struct layer *layer, size_t first, size_t end, float rate,
			      float kept)
{
	float *restrict weights = layer->weights, *restrict momentum = layer->momentum;
	float *restrict variance = layer->variance;
	const float *restrict gradient = layer->gradient;

	for (size_t i = first; i < end; i++) {
		/* The small terms keep all three from sinking into denormal numbers. */
		float slope = gradient[i] + 1e-15F;

		momentum[i] = MOMENTUM * momentum[i] + (1 - MOMENTUM) * slope;
		variance[i] = VARIANCE_MEMORY * variance[i] +
			      (1 - VARIANCE_MEMORY) * (slope * slope + LEAST_VARIANCE);
		weights[i] = kept * weights[i] - rate * momentum[i] / sqrtf(variance[i]);
	}
}

static void enforce_restrictions(const struct perceptron *perceptron)
{
	const struct layer *layer = &perceptron->layers[1];

	for (size_t from = 0; from < layer[-1].neurons; from++)
		for (size_t to = 0; to < layer->neurons; to++)
			if (from != perceptron->only_input[to])
				layer->weights[from * layer->stride + to] = 0;
}

void perceptron_descend(struct perceptron *perceptron, float rate, float decay)
{
	float steps = (float)++perceptron->steps;
	float unbiased =
		rate * sqrtf(1 - powf(VARIANCE_MEMORY, steps)) / (1 - powf(MOMENTUM, steps));

	for (size_t l = perceptron->n_layers - 1; l; l--) {
		const struct layer *layer = &perceptron->layers[l], *before = layer - 1;
		size_t biases = before->neurons * layer->stride;

		multiply(layer->gradient, (struct view){ before->values, 1, before->stride },
			 layer->values, before->stride, BATCH, layer->stride);
		if (l > 1)
			pass_back(perceptron, layer);
		update(layer, 0, biases, unbiased, 1 - rate * decay);
		update(layer, biases, biases + layer->stride, unbiased, 1);
	}
	if (perceptron->only_input)
		enforce_restrictions(perceptron);
}
