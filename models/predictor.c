#include "models/predictor.h"

#include <floatfann.h>
#include <math.h>
#include <string.h>

/* The share and the centre are learned apart, so they agree only this well. */
#define SHARE_SLACK 1.3
#define WIDEST_SCALE 3.0

struct predictor {
	const struct net *net;
	ARRAY(struct fann *) members;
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

static struct fann *build_member(const struct net *net, const float *weights)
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
	memcpy(fann->weights, weights, fann->total_connections * sizeof(*weights));
	return fann;
}

struct predictor *predictor_new(const struct net *net, size_t member)
{
	struct predictor *predictor = g_new0(struct predictor, 1);

	predictor->net = net;
	predictor->outputs = g_new(float, head_output(net->heads.n, 0));
	for (size_t i = 0; i < net->members.n; i++)
		if (member == NONE || member == i)
			*ARRAY_ADD(predictor->members) = build_member(net, net->members.at[i]);
	return predictor;
}

void predictor_free(struct predictor *predictor)
{
	if (!predictor)
		return;
	ARRAY_EACH(member, predictor->members)
		fann_destroy(*member);
	ARRAY_FREE(predictor->members);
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

	memset(predictor->outputs, 0, n * sizeof(*predictor->outputs));
	ARRAY_EACH(member, predictor->members) {
		const float *outputs = fann_run(*member, (float *)inputs);

		for (size_t i = 0; i < n; i++)
			predictor->outputs[i] += outputs[i] / (float)predictor->members.n;
	}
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
