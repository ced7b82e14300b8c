#include "models/model_json.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "models/json_parts.h"

#define INPUT_FORMAT "[Iffffff]"
#define HEAD_FORMAT "{ss ss ss sb sf sf sf sf sf sf sf so "

static json_t *member_to_json(const struct member *member)
{
	json_t *inputs = json_array();
	size_t n;
	const float *weights = member_weights(member, &n);

	ARRAY_EACH(input, member->inputs)
		json_array_append_new(inputs, json_integer((json_int_t)*input));
	return json_pack("{so sI so}", "inputs", inputs, "hidden", (json_int_t)member->hidden,
			 "weights", floats_to_json(weights, n));
}

static json_t *head_to_json(const struct head *head)
{
	json_t *members = json_array();

	ARRAY_EACH(member, head->members)
		json_array_append_new(members, member_to_json(member));
	return json_pack(HEAD_FORMAT "ss* ss*}", "pathology", head->pathology, "headline",
			 head->headline, "help", head->help, "blocks", head->blocks, "slowdown",
			 head->slowdown, "precision", head->precision, "recall", head->recall,
			 "bias", head->bias, "slope", head->slope, "error_low", head->error_low,
			 "error_high", head->error_high, "members", members, "unchecked",
			 head->unchecked, "best_event", head->best_event);
}

static json_t *net_to_json(const struct net *net)
{
	json_t *inputs = json_array(), *heads = json_array();

	ARRAY_EACH(input, net->inputs)
		json_array_append_new(inputs,
				      json_pack(INPUT_FORMAT, (json_int_t)input->event, input->knee,
						input->mean, input->spread, input->healthy,
						input->healthy_low, input->healthy_high));
	ARRAY_EACH(head, net->heads)
		json_array_append_new(heads, head_to_json(head));
	return json_pack("{si si so so so sf}", "sources", net->sources, "access_levels",
			 net->access_levels, "inputs", inputs, "heads", heads, "landmarks",
			 floats_to_json(net->landmarks.at, net->landmarks.n), "horizon",
			 net->horizon);
}

json_t *model_to_json(const struct model *model)
{
	json_t *trained_on = json_array(), *nets = json_array();

	ARRAY_EACH(id, model->trained_on)
		json_array_append_new(trained_on, json_string(*id));
	ARRAY_EACH(net, model->nets)
		json_array_append_new(nets, net_to_json(net));
	return json_pack("{so so so so}", "cpu", cpu_to_json(&model->cpu), "trained_on", trained_on,
			 "events", events_to_json(&model->events), "nets", nets);
}

static bool member_from_json(struct member *member, const struct net *net, json_t *json)
{
	json_t *inputs, *packed;
	json_int_t hidden;
	size_t n, expected;

	if (json_unpack(json, "{so sI so}", "inputs", &inputs, "hidden", &hidden, "weights",
			&packed) ||
	    hidden < 1 || hidden > MEMBER_MOST_HIDDEN || !json_array_size(inputs) ||
	    json_array_size(inputs) > MEMBER_MOST_INPUTS)
		return false;
	for (size_t i = 0; i < json_array_size(inputs); i++) {
		size_t input = (size_t)json_integer_value(json_array_get(inputs, i));

		if (input >= net->inputs.n)
			return false;
		*ARRAY_ADD(member->inputs) = input;
	}
	member_build(member, (size_t)hidden);

	float *stored = floats_from_json(packed, &n), *weights = member_weights(member, &expected);
	bool sound = stored && n == expected;

	if (sound)
		memcpy(weights, stored, n * sizeof(*weights));
	g_free(stored);
	return sound;
}

static bool head_from_json(struct head *head, const struct net *net, json_t *json)
{
	const char *pathology, *headline, *help, *unchecked = NULL, *best_event = NULL;
	json_t *members;
	int blocks;

	if (json_unpack(json, HEAD_FORMAT "s?s s?s}", "pathology", &pathology, "headline",
			&headline, "help", &help, "blocks", &blocks, "slowdown", &head->slowdown,
			"precision", &head->precision, "recall", &head->recall, "bias", &head->bias,
			"slope", &head->slope, "error_low", &head->error_low, "error_high",
			&head->error_high, "members", &members, "unchecked", &unchecked,
			"best_event", &best_event))
		return false;
	head->pathology = g_strdup(pathology);
	head->headline = g_strdup(headline);
	head->help = g_strdup(help);
	head->unchecked = g_strdup(unchecked);
	head->best_event = g_strdup(best_event);
	head->blocks = blocks;
	for (size_t i = 0; i < json_array_size(members); i++)
		if (!member_from_json(ARRAY_ADD(head->members), net, json_array_get(members, i)))
			return false;
	return !head->members.n != !unchecked && head->error_low <= head->error_high;
}

static bool input_from_json(struct net_input *input, const struct model *model, json_t *json)
{
	double numbers[6];
	json_int_t event;

	if (json_unpack(json, INPUT_FORMAT, &event, &numbers[0], &numbers[1], &numbers[2],
			&numbers[3], &numbers[4], &numbers[5]))
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
		if (ABS(numbers[i]) > FLT_MAX)
			return false;
	*input = (struct net_input){ (size_t)event, numbers[0], numbers[1], numbers[2],
				     numbers[3],    numbers[4], numbers[5] };
	return input->event < model->events.n && input->knee > 0 && input->spread > 0;
}

static bool net_from_json(struct net *net, const struct model *model, json_t *json)
{
	json_t *inputs, *heads, *landmarks;
	int sources, levels;

	if (json_unpack(json, "{si si so so so sf}", "sources", &sources, "access_levels", &levels,
			"inputs", &inputs, "heads", &heads, "landmarks", &landmarks, "horizon",
			&net->horizon))
		return false;
	net->sources = (unsigned)sources;
	net->access_levels = (unsigned)levels;
	for (size_t i = 0; i < json_array_size(inputs); i++)
		if (!input_from_json(ARRAY_ADD(net->inputs), model, json_array_get(inputs, i)))
			return false;
	for (size_t i = 0; i < json_array_size(heads); i++)
		if (!head_from_json(ARRAY_ADD(net->heads), net, json_array_get(heads, i)))
			return false;
	net->landmarks.at = floats_from_json(landmarks, &net->landmarks.n);
	net->landmarks.room = net->landmarks.n;
	return net->landmarks.at && net->inputs.n && net->landmarks.n % net->inputs.n == 0 &&
	       net->sources && net->sources <= SOURCE_ALL;
}

/* Returns the part that is wrong, or NULL. */
static const char *fill_model(struct model *model, json_t *json)
{
	json_t *cpu, *trained_on, *events, *nets;

	if (json_unpack(json, "{so so so so}", "cpu", &cpu, "trained_on", &trained_on, "events",
			&events, "nets", &nets) ||
	    !json_array_size(nets))
		return "outline";
	if (!cpu_from_json(&model->cpu, cpu))
		return "CPU";
	for (size_t i = 0; i < json_array_size(trained_on); i++) {
		if (!json_is_string(json_array_get(trained_on, i)))
			return "list of CPUs";
		*ARRAY_ADD(model->trained_on) =
			g_strdup(json_string_value(json_array_get(trained_on, i)));
	}
	if (!events_from_json(&model->events, events))
		return "list of events";
	for (size_t i = 0; i < json_array_size(nets); i++)
		if (!net_from_json(ARRAY_ADD(model->nets), model, json_array_get(nets, i)))
			return "net";
	return NULL;
}

int model_from_json(struct model **out, json_t *json)
{
	struct model *model = g_new0(struct model, 1);
	const char *flaw = fill_model(model, json);

	if (flaw) {
		model_free(model);
		return error_set(-EINVAL, "the model's %s is malformed; export or train it again",
				 flaw);
	}
	*out = model;
	return 0;
}
