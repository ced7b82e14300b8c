#include "models/predictor.h"

#include <floatfann.h>
#include <math.h>
#include <string.h>

/* The share and the centre are learned apart, so they agree only this well. */
#define SHARE_SLACK 1.3
#define WIDEST_SCALE 3.0
/* The counters' net knows kernels alone. However sure it is, it moves log odds no further than
 * this, so it cannot deny what the plain net is very sure of. */
#define MOST_AGAINST 2.5
#define MOST_IN_FAVOUR 8.0

struct predictor {
	const struct net *net;
	size_t first, n; /* of its members */
	/* Takes milliseconds to make, so it is made when first needed, and serves every member. */
	struct fann *fann;
	float *inputs, *outputs; /* of the last run */

	/* Of a joint net: */
	struct predictor *plain, *counters;
	struct estimate *of_counters;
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
					 .inputs = g_new(float, CONTEXT_INPUTS + net->inputs.n),
					 .outputs = g_new(float, head_output(net->heads.n, 0)) };
	if (net->plain) {
		predictor->plain = predictor_new(net->plain, member);
		predictor->counters = predictor_new(net->counters, member);
		predictor->of_counters = g_new(struct estimate, net->heads.n + 1);
	}
	return predictor;
}

void predictor_free(struct predictor *predictor)
{
	if (!predictor)
		return;
	if (predictor->fann)
		fann_destroy(predictor->fann);
	predictor_free(predictor->plain);
	predictor_free(predictor->counters);
	g_free(predictor->of_counters);
	g_free(predictor->inputs);
	g_free(predictor->outputs);
	g_free(predictor);
}

/* `sum` is that of the shares and the remainder. */
static void share_out(struct estimate *estimates, size_t n, double sum)
{
	for (struct estimate *at = estimates; at < estimates + n; at++) {
		at->share /= sum;
		at->chance = fmin(probability_of(at->log_odds),
				  SHARE_SLACK * at->share / probability_of(at->centre));
	}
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
	share_out(estimates, net->heads.n, sum);
}

/* Each net has a say in the size of the fault as far as it sees the fault. */
static void correct(struct estimate *estimate, const struct estimate *of_counters,
		    const struct head *head)
{
	double shift = head->counter_weight * CLAMP(of_counters->log_odds - head->usual_log_odds,
						    -MOST_AGAINST, MOST_IN_FAVOUR);
	double before = fmax(probability_of(estimate->log_odds), DBL_MIN);
	double seen = head->counter_weight * probability_of(of_counters->log_odds);
	double say = seen / (seen + before);

	estimate->of_counters = shift;
	estimate->log_odds += shift;
	estimate->share = fmin(estimate->share * probability_of(estimate->log_odds) / before, 1);
	estimate->centre += say * (of_counters->centre - estimate->centre);
	estimate->scale += say * (of_counters->scale - estimate->scale);
}

void estimates_join(const struct net *joint, struct estimate *estimates,
		    const struct estimate *of_counters)
{
	double sum = 1;

	for (size_t h = 0; h < joint->heads.n; h++) {
		if (!joint->heads.at[h].counter_weight)
			continue;
		sum -= estimates[h].share;
		if (joint->plain->heads.at[h].unchecked) {
			estimates[h] = of_counters[h];
			estimates[h].of_counters = INFINITY;
		} else {
			correct(&estimates[h], &of_counters[h], &joint->heads.at[h]);
		}
		sum += estimates[h].share;
	}
	share_out(estimates, joint->heads.n, fmax(sum, DBL_EPSILON));
}

/* One part of a joint net often gets the same inputs again, while the other's are varied. */
static void run_members(struct predictor *predictor, const float *inputs)
{
	size_t n = head_output(predictor->net->heads.n, 0);
	size_t bytes = (CONTEXT_INPUTS + predictor->net->inputs.n) * sizeof(*inputs);

	if (!predictor->fann)
		predictor->fann = build_perceptron(predictor->net);
	else if (!memcmp(predictor->inputs, inputs, bytes))
		return;
	memcpy(predictor->inputs, inputs, bytes);

	float *own_weights = predictor->fann->weights;

	memset(predictor->outputs, 0, n * sizeof(*predictor->outputs));
	for (size_t m = 0; m < predictor->n; m++) {
		predictor->fann->weights = predictor->net->members.at[predictor->first + m];

		const float *outputs = fann_run(predictor->fann, (float *)inputs);

		for (size_t i = 0; i < n; i++)
			predictor->outputs[i] += outputs[i] / (float)predictor->n;
	}
	predictor->fann->weights = own_weights;
}

void predictor_run(struct predictor *predictor, const float *inputs, struct estimate *estimates)
{
	const struct net *net = predictor->net;

	if (!net->plain) {
		run_members(predictor, inputs);
		read_outputs(net, predictor->outputs, estimates);
		return;
	}
	memcpy(predictor->inputs, inputs, CONTEXT_INPUTS * sizeof(*inputs));
	memcpy(predictor->inputs + CONTEXT_INPUTS, inputs + CONTEXT_INPUTS + net->plain->inputs.n,
	       net->counters->inputs.n * sizeof(*inputs));
	predictor_run(predictor->plain, inputs, estimates);
	predictor_run(predictor->counters, predictor->inputs, predictor->of_counters);
	estimates_join(net, estimates, predictor->of_counters);
}

double estimate_cost(const struct estimate *estimate)
{
	double belief =
		CLAMP((estimate->chance - FAINT_CHANCE) / (FIRM_CHANCE - FAINT_CHANCE), 0, 1);

	return belief * probability_of(estimate->centre) + (1 - belief) * estimate->share;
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
