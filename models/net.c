#include "models/net.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

/* A value far beyond all training data must not outvote every other input. */
#define INPUT_LIMIT 5.0f
#define USUAL_SAMPLES 100.0
#define MOST_SAMPLES 1000.0 /* that training rows have; more would be unknown ground */

float net_input_value(const struct net_input *input, float own, float partners)
{
	return input->partner_weight ? own - input->partner_weight * partners : own;
}

float net_input_scale(const struct net_input *input, float value)
{
	if (isnan(value))
		return 0;

	float bent = value == 0 ? 0 : asinhf(value / input->knee);

	return CLAMP((bent - input->mean) / input->spread, -INPUT_LIMIT, INPUT_LIMIT);
}

float net_input_unscale(const struct net_input *input, float scaled)
{
	return sinhf(scaled * input->spread + input->mean) * input->knee;
}

void net_context(float *inputs, enum access access, double samples)
{
	for (enum access level = 0; level < ACCESS_LEVELS; level++)
		inputs[CONTEXT_ACCESS + level] = level == access ? 1 : 0;
	inputs[CONTEXT_SAMPLES] = (float)log(CLAMP(samples, 1, MOST_SAMPLES) / USUAL_SAMPLES);
}

size_t net_layers(const struct net *net, size_t sizes[NET_MOST_LAYERS])
{
	size_t n = 0;

	sizes[n++] = CONTEXT_INPUTS + net->inputs.n;
	for (size_t i = 0; i < net->n_hidden; i++)
		sizes[n++] = net->hidden[i];
	sizes[n++] = head_output(net->heads.n, 0);
	return n;
}

size_t net_weight_count(const struct net *net)
{
	size_t sizes[NET_MOST_LAYERS], layers = net_layers(net, sizes), count = 0;

	for (size_t i = 1; i < layers; i++)
		count += sizes[i] * (sizes[i - 1] + 1);
	return count;
}

float *net_add_member(struct net *net)
{
	float *weights = g_new0(float, net_weight_count(net));

	*ARRAY_ADD(net->members) = weights;
	return weights;
}

double net_distance(const struct net *net, const float *event_inputs)
{
	double nearest = INFINITY;
	size_t n = net->inputs.n;

	for (size_t start = 0; n && start + n <= net->landmarks.n; start += n) {
		double squares = 0;

		for (size_t i = 0; i < n && squares < nearest; i++) {
			double gap = event_inputs[i] - net->landmarks.at[start + i];

			squares += gap * gap;
		}
		nearest = fmin(nearest, squares);
	}
	return sqrt(nearest);
}

bool net_is_familiar_with(const struct net *net, const float *event_inputs)
{
	if (!net->plain)
		return !(net_distance(net, event_inputs) > net->horizon);
	return net_is_familiar_with(net->plain, event_inputs) &&
	       net_is_familiar_with(net->counters, event_inputs + net->plain->inputs.n);
}

size_t net_heads_with_counters(const struct net *net)
{
	size_t n = 0;

	ARRAY_EACH(head, net->heads)
		n += head->counter_weight > 0;
	return n;
}

uint32_t net_id(const struct net *net)
{
	if (net->plain)
		return (net_id(net->plain) ^ net_id(net->counters)) | 1;
	return (uint32_t)crc32_z(0, (const Bytef *)net->members.at[0],
				 net_weight_count(net) * sizeof(float)) |
	       1;
}

const struct head *net_head(const struct net *net, const char *pathology)
{
	ARRAY_EACH(head, net->heads)
		if (!strcmp(head->pathology, pathology))
			return head;
	return NULL;
}

struct head head_copy(const struct head *head)
{
	struct head copy = *head;

	copy.pathology = g_strdup(head->pathology);
	copy.headline = g_strdup(head->headline);
	copy.help = g_strdup(head->help);
	copy.unchecked = g_strdup(head->unchecked);
	copy.best_event = g_strdup(head->best_event);
	return copy;
}

void head_clear(struct head *head)
{
	g_free(head->pathology);
	g_free(head->headline);
	g_free(head->help);
	g_free(head->unchecked);
	g_free(head->best_event);
}

void head_give_up(struct head *head, const char *reason)
{
	g_free(head->unchecked);
	head->unchecked = g_strdup(reason);
}

void net_clear(struct net *net)
{
	ARRAY_EACH(head, net->heads)
		head_clear(head);
	ARRAY_EACH(member, net->members)
		g_free(*member);
	ARRAY_FREE(net->members);
	ARRAY_FREE(net->heads);
	ARRAY_FREE(net->inputs);
	ARRAY_FREE(net->landmarks);
}
