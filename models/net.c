#include "models/net.h"

#include <floatfann.h>
#include <math.h>
#include <string.h>

/* A value far beyond all training data must not outvote every other input. */
#define INPUT_LIMIT 5.0f

float net_input_scale(const struct net_input *input, float value)
{
	if (isnan(value))
		return 0;

	float scaled = (asinhf(value / input->knee) - input->mean) / input->spread;

	return CLAMP(scaled, -INPUT_LIMIT, INPUT_LIMIT);
}

void member_build(struct member *member, size_t hidden)
{
	struct fann *fann =
		fann_create_standard(3, (unsigned)member->inputs.n, (unsigned)hidden, OUTPUTS);

	if (!fann)
		g_error("no memory for a net");
	fann_set_activation_function_hidden(fann, FANN_ELLIOT_SYMMETRIC);
	fann_set_activation_steepness_hidden(fann, 1);
	fann_set_activation_function_output(fann, FANN_LINEAR);
	fann_set_activation_steepness_output(fann, 1);
	fann_set_train_error_function(fann, FANN_ERRORFUNC_LINEAR);
	memset(fann->weights, 0, fann->total_connections * sizeof(*fann->weights));
	member->hidden = hidden;
	member->fann = fann;
}

float *member_weights(const struct member *member, size_t *n)
{
	*n = member->fann->total_connections;
	return member->fann->weights;
}

void member_run(const struct member *member, const float *inputs, float outputs[OUTPUTS])
{
	float own[MEMBER_MOST_INPUTS];

	for (size_t i = 0; i < member->inputs.n; i++)
		own[i] = inputs[member->inputs.at[i]];
	memcpy(outputs, fann_run(member->fann, own), OUTPUTS * sizeof(*outputs));
}

float head_calibrate(const struct head *head, double presence)
{
	return (float)(head->bias + head->slope * presence);
}

void head_run(const struct head *head, const float *inputs, float outputs[OUTPUTS])
{
	double sums[OUTPUTS] = { 0 }, n = (double)head->members.n;

	ARRAY_EACH(member, head->members) {
		member_run(member, inputs, outputs);
		for (size_t o = 0; o < OUTPUTS; o++)
			sums[o] += outputs[o];
	}
	outputs[OUTPUT_PRESENCE] = head_calibrate(head, sums[OUTPUT_PRESENCE] / n);
	outputs[OUTPUT_SPEEDUP] = (float)(sums[OUTPUT_SPEEDUP] / n);
}

double confidence_of(double log_odds)
{
	return 1 / (1 + exp(-log_odds));
}

double net_distance(const struct net *net, const float *inputs)
{
	double nearest = INFINITY;
	size_t n = net->inputs.n;

	for (size_t start = 0; n && start + n <= net->landmarks.n; start += n) {
		double squares = 0;

		for (size_t i = 0; i < n && squares < nearest; i++) {
			double gap = inputs[i] - net->landmarks.at[start + i];

			squares += gap * gap;
		}
		nearest = fmin(nearest, squares);
	}
	return sqrt(nearest);
}

const struct head *net_head(const struct net *net, const char *pathology)
{
	ARRAY_EACH(head, net->heads)
		if (!strcmp(head->pathology, pathology))
			return head;
	return NULL;
}

static void drop_members(struct head *head)
{
	ARRAY_EACH(member, head->members) {
		ARRAY_FREE(member->inputs);
		if (member->fann)
			fann_destroy(member->fann);
	}
	ARRAY_FREE(head->members);
}

void head_give_up(struct head *head, const char *reason)
{
	drop_members(head);
	g_free(head->unchecked);
	head->unchecked = g_strdup(reason);
}

void net_clear(struct net *net)
{
	ARRAY_EACH(head, net->heads) {
		g_free(head->pathology);
		g_free(head->headline);
		g_free(head->help);
		g_free(head->unchecked);
		g_free(head->best_event);
		drop_members(head);
	}
	ARRAY_FREE(net->heads);
	ARRAY_FREE(net->inputs);
	ARRAY_FREE(net->landmarks);
}
