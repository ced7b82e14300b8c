#include "models/predictor.h"

#include <floatfann.h>
#include <math.h>
#include <string.h>

/* The share and the centre are learned apart, so they agree only this well. */
#define SHARE_SLACK 1.3
#define WIDEST_SCALE 3.0

struct predictor {
	const struct net *net;
	size_t first, n; /* of its members */
	/* Takes milliseconds to make, so it is made when first needed, and serves every member. */
	struct fann *fann;
	float *outputs;
};

double probability_of(double log_odds)
{
	return 1 / (1 + exp(-log_odds));
}

double log_odds_of(double probability)
{
	return log(probability / (1 - probability));
}

static struct fann *build_perceptron(const struct net *net)
{
	size_t sizes[NET_MOST_LAYERS], layers = net_layers(net, sizes);
	unsigned neurons[NET_MOST_LAYERS] = { 0 };

	for (size_t i = 0; i < layers; i++)
		neurons[i] = (unsigned)sizes[i];

	struct fann *fann = fann_create_standard_array((unsigned)layers, neurons);

	if (!fann)
		g_error("no memory for a net");
	fann_set_activation_function_hidden(fann, FANN_ELLIOT_SYMMETRIC);
	fann_set_activation_steepness_hidden(fann, 1);
	fann_set_activation_function_output(fann, FANN_LINEAR);
	fann_set_activation_steepness_output(fann, 1);
	return fann;
}

struct predictor *predictor_new(const struct net *net, size_t member)
{
	struct predictor *predictor = g_new(struct predictor, 1);

	*predictor = (struct predictor){ net, member == NONE ? 0 : member,
					 member == NONE ? net->members.n : 1,
					 .outputs = g_new(float, head_output(net->heads.n, 0)) };
	return predictor;
}

void predictor_free(struct predictor *predictor)
{
	if (!predictor)
		return;
	if (predictor->fann)
		fann_destroy(predictor->fann);
	g_free(predictor->outputs);
	g_free(predictor);
}

static void read_outputs(const struct net *net, const float *outputs, struct estimate *estimates)
{
	double largest = outputs[0];

	for (size_t h = 0; h < net->heads.n; h++)
		largest = fmax(largest, outputs[head_output(h, OUTPUT_SHARE)]);

	double sum = exp(outputs[0] - largest);

	for (size_t h = 0; h < net->heads.n; h++) {
		const float *own = outputs + head_output(h, 0);

		estimates[h] = (struct estimate){
			.share = exp(own[OUTPUT_SHARE] - largest),
			.log_odds = own[OUTPUT_PRESENCE],
			.centre = own[OUTPUT_CENTRE],
			.scale = fmin(exp((double)own[OUTPUT_WIDTH]), WIDEST_SCALE),
		};
		sum += estimates[h].share;
	}
	for (struct estimate *at = estimates; at < estimates + net->heads.n; at++) {
		at->share /= sum;
		at->chance = fmin(probability_of(at->log_odds),
				  SHARE_SLACK * at->share / probability_of(at->centre));
	}
}

void predictor_run(struct predictor *predictor, const float *inputs, struct estimate *estimates)
{
	size_t n = head_output(predictor->net->heads.n, 0);

	if (!predictor->fann)
		predictor->fann = build_perceptron(predictor->net);

	float *own_weights = predictor->fann->weights;

	memset(predictor->outputs, 0, n * sizeof(*predictor->outputs));
	for (size_t m = 0; m < predictor->n; m++) {
		predictor->fann->weights = predictor->net->members.at[predictor->first + m];

		const float *outputs = fann_run(predictor->fann, (float *)inputs);

		for (size_t i = 0; i < n; i++)
			predictor->outputs[i] += outputs[i] / (float)predictor->n;
	}
	predictor->fann->weights = own_weights;
	read_outputs(predictor->net, predictor->outputs, estimates);
}

double estimate_quantile_if_present(const struct estimate *estimate, double probability)
{
	return probability_of(estimate->centre + estimate->scale * log_odds_of(probability));
}

static double quantile_with(const struct estimate *estimate, double chance, double probability)
{
	if (1 - probability >= chance)
		return 0;
	return estimate_quantile_if_present(estimate, 1 - (1 - probability) / chance);
}

double estimate_quantile(const struct estimate *estimate, double probability)
{
	return quantile_with(estimate, estimate->chance, probability);
}

double estimate_most(const struct estimate *estimate, const struct net *net)
{
	/* A miss is a fault that the net doubted. One that it sees is not off by that much more. */
	const double surely_below = 0.97;

	return fmin(quantile_with(estimate, probability_of(estimate->log_odds),
				  1 - net->negligible_chance),
		    estimate_quantile_if_present(estimate, surely_below));
}
