#include "models/net_upgrade.h"

#include <math.h>

#include "models/numbers.h"
#include "models/predictor.h"

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "version 1 has floats as they lie in memory");

/* Its calibration did not reach into the tail, so it is not followed far. */
#define NEGLIGIBLE_CHANCE 0.05
#define NEVER (-30.0F) /* log odds */
/* The log odds of a share are log(speed-up - 1). From 1.5x to 50x that is within 0.3 of this line
 * in the logarithm of the speed-up, which version 1 gave. */
#define CENTRE_SLOPE 1.25F
#define CENTRE_BIAS (-0.9F)
#define NARROWEST_SCALE 0.1

enum {
	OLD_PRESENCE,
	OLD_SPEEDUP,
	OLD_OUTPUTS,
	MOST_WEIGHTS = 1 << 23,
};

/* Where the next old member goes. */
struct builder {
	const struct net *net;
	float *hidden, *outputs; /* the weights of the two layers */
	size_t neuron;
};

/* NULL unless it is the Base64 of finite floats. */
static float *floats_from_json(const json_t *json, size_t *n)
{
	if (!json_is_string(json))
		return NULL;

	gsize bytes;
	float *floats = (void *)g_base64_decode(json_string_value(json), &bytes);
	bool sound = bytes % sizeof(*floats) == 0;

	*n = bytes / sizeof(*floats);
	for (size_t i = 0; i < *n; i++)
		sound &= fabsf(floats[i]) < FLT_MAX / 2;
	if (!sound)
		g_clear_pointer(&floats, g_free);
	return floats;
}

static size_t member_neurons(const json_t *member)
{
	return (size_t)CLAMP(json_integer_value(json_object_get(member, "hidden")), 0,
			     NET_MOST_NEURONS);
}

static size_t count_neurons(const json_t *heads)
{
	size_t neurons = 0;

	for (size_t h = 0; h < json_array_size(heads); h++) {
		const json_t *members = json_object_get(json_array_get(heads, h), "members");

		for (size_t m = 0; m < json_array_size(members); m++)
			neurons += member_neurons(json_array_get(members, m));
	}
	return neurons;
}

static float *output_weights(const struct builder *builder, size_t head, enum head_output output)
{
	return builder->outputs + head_output(head, output) * (builder->net->hidden[0] + 1);
}

static bool copy_hidden(const struct builder *builder, const json_t *inputs, const float *old,
			size_t neurons)
{
	size_t n = json_array_size(inputs), width = CONTEXT_INPUTS + builder->net->inputs.n + 1;

	for (size_t j = 0; j < neurons; j++, old += n + 1) {
		float *weights = builder->hidden + (builder->neuron + j) * width;

		for (size_t i = 0; i < n; i++) {
			size_t input = (size_t)json_integer_value(json_array_get(inputs, i));

			if (input >= builder->net->inputs.n)
				return false;
			weights[CONTEXT_INPUTS + input] += old[i];
		}
		weights[width - 1] = old[n];
	}
	return true;
}

static void add_output(const struct builder *builder, float *weights, const float *old,
		       size_t neurons, float factor)
{
	for (size_t j = 0; j < neurons; j++)
		weights[builder->neuron + j] = factor * old[j];
	weights[builder->net->hidden[0]] += factor * old[neurons];
}

/* `part` is the member's in the head's mean, and `slope` that of the head's calibration. */
static bool add_member(struct builder *builder, size_t head, const json_t *json, float part,
		       float slope)
{
	const json_t *inputs = json_object_get(json, "inputs");
	size_t n = 0, neurons = member_neurons(json);
	size_t in_hidden = neurons * (json_array_size(inputs) + 1);
	g_autofree float *old = floats_from_json(json_object_get(json, "weights"), &n);

	if (!old || !neurons || n != in_hidden + OLD_OUTPUTS * (neurons + 1) ||
	    !copy_hidden(builder, inputs, old, neurons))
		return false;

	const float *presence = old + in_hidden + OLD_PRESENCE * (neurons + 1);
	const float *speedup = old + in_hidden + OLD_SPEEDUP * (neurons + 1);

	add_output(builder, output_weights(builder, head, OUTPUT_SHARE), presence, neurons,
		   part * slope);
	add_output(builder, output_weights(builder, head, OUTPUT_PRESENCE), presence, neurons,
		   part * slope);
	add_output(builder, output_weights(builder, head, OUTPUT_CENTRE), speedup, neurons,
		   part * CENTRE_SLOPE);
	builder->neuron += neurons;
	return true;
}

static bool add_head(struct builder *builder, size_t head, json_t *json)
{
	double bias, slope, error_low, error_high;
	json_t *members;

	if (json_unpack(json, "{sf sf sf sf so}", "bias", &bias, "slope", &slope, "error_low",
			&error_low, "error_high", &error_high, "members", &members) ||
	    error_low > error_high || fabs(bias) + fabs(slope) + error_high - error_low > FLT_MAX)
		return false;

	size_t n = json_array_size(members), bias_at = builder->net->hidden[0];
	/* The errors were the 5th and the 95th percentile. */
	double scale = CENTRE_SLOPE * (error_high - error_low) / (2 * log_odds_of(0.95));

	output_weights(builder, head, OUTPUT_SHARE)[bias_at] = n ? (float)bias : NEVER;
	output_weights(builder, head, OUTPUT_PRESENCE)[bias_at] = n ? (float)bias : NEVER;
	output_weights(builder, head, OUTPUT_CENTRE)[bias_at] = CENTRE_BIAS;
	output_weights(builder, head, OUTPUT_WIDTH)[bias_at] =
		(float)log(fmax(scale, NARROWEST_SCALE));
	for (size_t m = 0; m < n; m++)
		if (!add_member(builder, head, json_array_get(members, m), 1 / (float)n,
				(float)slope))
			return false;
	return !n != !builder->net->heads.at[head].unchecked;
}

bool net_upgrade(struct net *net, json_t *json)
{
	json_t *heads = json_object_get(json, "heads");

	net->n_hidden = 1;
	net->hidden[0] = MAX(count_neurons(heads), 1);
	net->negligible_chance = NEGLIGIBLE_CHANCE;
	net->cost_error = NAN;
	net->landmarks.at = floats_from_json(json_object_get(json, "landmarks"), &net->landmarks.n);
	if (!net->landmarks.at || net->landmarks.n % net->inputs.n ||
	    net->hidden[0] > NET_MOST_NEURONS || net_weight_count(net) > MOST_WEIGHTS)
		return false;

	float *weights = net_add_member(net);
	struct builder builder = { net, weights,
				   weights + net->hidden[0] * (CONTEXT_INPUTS + net->inputs.n + 1),
				   0 };

	for (size_t h = 0; h < net->heads.n; h++)
		if (!add_head(&builder, h, json_array_get(heads, h)))
			return false;
	numbers_round(weights, net_weight_count(net));
	numbers_round(net->landmarks.at, net->landmarks.n);
	for (size_t i = 0; i < net_weight_count(net); i++)
		if (!isfinite(weights[i]))
			return false;
	return true;
}
