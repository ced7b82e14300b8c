#include "models/model_json.h"

#include <errno.h>
#include <math.h>

#include "base/error.h"
#include "models/json_parts.h"
#include "models/net_upgrade.h"

#define INPUT_FORMAT "[Iffffff]"
#define INPUT_NUMBERS 7 /* a difference has two more */
#define HEAD_FORMAT "{ss ss ss sb sf sf sf "

static json_t *head_to_json(const struct head *head)
{
	json_t *json =
		json_pack(HEAD_FORMAT "ss* ss*}", "pathology", head->pathology, "headline",
			  head->headline, "help", head->help, "blocks", head->blocks, "slowdown",
			  head->slowdown, "precision", head->precision, "recall", head->recall,
			  "unchecked", head->unchecked, "best_event", head->best_event);

	if (head->counter_weight)
		json_object_update_new(json,
				       json_pack("{sf sf}", "counter_weight", head->counter_weight,
						 "usual_log_odds", head->usual_log_odds));
	return json;
}

static json_t *input_to_json(const struct net_input *input)
{
	json_t *json =
		json_pack(INPUT_FORMAT, (json_int_t)input->event, input->knee, input->mean,
			  input->spread, input->healthy, input->healthy_low, input->healthy_high);

	if (input->partner_weight) {
		json_array_append_new(json, json_integer((json_int_t)input->partner));
		json_array_append_new(json, json_real(input->partner_weight));
	}
	return json;
}

static json_t *net_to_json(const struct net *net, GByteArray *numbers)
{
	json_t *heads = json_array();

	ARRAY_EACH(head, net->heads)
		json_array_append_new(heads, head_to_json(head));
	if (net->plain)
		return json_pack("{si si sb so}", "sources", net->sources, "access_levels",
				 net->access_levels, "joint", true, "heads", heads);

	json_t *inputs = json_array(), *hidden = json_array();

	ARRAY_EACH(input, net->inputs)
		json_array_append_new(inputs, input_to_json(input));
	for (size_t i = 0; i < net->n_hidden; i++)
		json_array_append_new(hidden, json_integer((json_int_t)net->hidden[i]));
	ARRAY_EACH(member, net->members)
		numbers_put(numbers, *member, net_weight_count(net));
	numbers_put(numbers, net->landmarks.at, net->landmarks.n);
	return json_pack("{si si so so sf so si si sf so* so*}", "sources", net->sources,
			 "access_levels", net->access_levels, "inputs", inputs, "heads", heads,
			 "horizon", net->horizon, "hidden", hidden, "members", (int)net->members.n,
			 "landmarks", (int)(net->landmarks.n / net->inputs.n), "negligible_chance",
			 net->negligible_chance, "cost_error", json_real(net->cost_error),
			 "per_second", net->inputs.at[0].per_second ? json_true() : NULL);
}

static json_t *trial_to_json(const struct counter_trial *trial)
{
	if (!trial->lineages)
		return NULL;
	return json_pack("{sI sf sf sb}", "lineages", (json_int_t)trial->lineages, "error_without",
			 trial->error_without, "error_with", trial->error_with, "used",
			 trial->used);
}

json_t *model_to_json(const struct model *model, GByteArray *numbers)
{
	json_t *trained_on = json_array(), *nets = json_array();

	ARRAY_EACH(id, model->trained_on)
		json_array_append_new(trained_on, json_string(*id));
	ARRAY_EACH(net, model->nets)
		json_array_append_new(nets, net_to_json(net, numbers));
	return json_pack("{so so so so sb so*}", "cpu", cpu_to_json(&model->cpu), "trained_on",
			 trained_on, "events", events_to_json(&model->events), "nets", nets,
			 "migrated", model->migrated, "counters",
			 trial_to_json(&model->counter_trial));
}

static bool head_from_json(struct head *head, json_t *json)
{
	const char *pathology, *headline, *help, *unchecked = NULL, *best_event = NULL;
	int blocks;

	if (json_unpack(json, HEAD_FORMAT "s?s s?s s?F s?F}", "pathology", &pathology, "headline",
			&headline, "help", &help, "blocks", &blocks, "slowdown", &head->slowdown,
			"precision", &head->precision, "recall", &head->recall, "unchecked",
			&unchecked, "best_event", &best_event, "counter_weight",
			&head->counter_weight, "usual_log_odds", &head->usual_log_odds) ||
	    head->counter_weight < 0 || head->counter_weight > 1)
		return false;
	head->pathology = g_strdup(pathology);
	head->headline = g_strdup(headline);
	head->help = g_strdup(help);
	head->unchecked = g_strdup(unchecked);
	head->best_event = g_strdup(best_event);
	head->blocks = blocks;
	return true;
}

static bool input_from_json(struct net_input *input, const struct model *model, json_t *json)
{
	double numbers[7];
	json_int_t event;

	if (json_unpack(json, INPUT_FORMAT, &event, &numbers[0], &numbers[1], &numbers[2],
			&numbers[3], &numbers[4], &numbers[5]))
		return false;
	numbers[6] = json_number_value(json_array_get(json, INPUT_NUMBERS + 1));
	for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
		if (ABS(numbers[i]) > FLT_MAX)
			return false;
	*input = (struct net_input){ (size_t)event,
				     numbers[0],
				     numbers[1],
				     numbers[2],
				     numbers[3],
				     numbers[4],
				     numbers[5],
				     numbers[6],
				     .partner = (size_t)json_integer_value(
					     json_array_get(json, INPUT_NUMBERS)) };
	return input->event < model->events.n && input->partner < model->events.n &&
	       input->knee > 0 && input->spread > 0;
}

static bool is_count(json_int_t number, json_int_t most)
{
	return number >= 1 && number <= most;
}

static bool weights_from_json(struct net *net, json_t *json, struct numbers *numbers)
{
	json_t *hidden;
	json_int_t members, landmarks;

	net->cost_error = NAN;
	if (json_unpack(json, "{so sI sI sf s?f}", "hidden", &hidden, "members", &members,
			"landmarks", &landmarks, "negligible_chance", &net->negligible_chance,
			"cost_error", &net->cost_error) ||
	    json_array_size(hidden) > G_N_ELEMENTS(net->hidden) ||
	    !is_count(members, NET_MOST_MEMBERS) || !is_count(landmarks, NET_MOST_NEURONS) ||
	    net->negligible_chance <= 0 || net->negligible_chance >= 1)
		return false;
	for (; net->n_hidden < json_array_size(hidden); net->n_hidden++) {
		json_int_t neurons = json_integer_value(json_array_get(hidden, net->n_hidden));

		if (!is_count(neurons, NET_MOST_NEURONS))
			return false;
		net->hidden[net->n_hidden] = (size_t)neurons;
	}
	while (net->members.n < (size_t)members) {
		float *weights = numbers_take(numbers, net_weight_count(net));

		if (!weights)
			return false;
		*ARRAY_ADD(net->members) = weights;
	}
	net->landmarks.n = (size_t)landmarks * net->inputs.n;
	net->landmarks.at = numbers_take(numbers, net->landmarks.n);
	return net->landmarks.at;
}

static bool net_from_json(struct net *net, const struct model *model, json_t *json,
			  struct numbers *numbers)
{
	json_t *inputs, *heads;
	int sources, levels, joint = false;

	if (json_unpack(json, "{si si so s?b}", "sources", &sources, "access_levels", &levels,
			"heads", &heads, "joint", &joint) ||
	    !is_count(sources, SOURCE_ALL) ||
	    json_array_size(heads) > NET_MOST_NEURONS / HEAD_OUTPUTS)
		return false;
	net->sources = (unsigned)sources;
	net->access_levels = (unsigned)levels;
	for (size_t i = 0; i < json_array_size(heads); i++)
		if (!head_from_json(ARRAY_ADD(net->heads), json_array_get(heads, i)))
			return false;
	if (joint)
		return true;
	if (json_unpack(json, "{so sf}", "inputs", &inputs, "horizon", &net->horizon) ||
	    !is_count((json_int_t)json_array_size(inputs), NET_MOST_NEURONS))
		return false;
	for (size_t i = 0; i < json_array_size(inputs); i++)
		if (!input_from_json(ARRAY_ADD(net->inputs), model, json_array_get(inputs, i)))
			return false;
	ARRAY_EACH(input, net->inputs)
		input->per_second = json_is_true(json_object_get(json, "per_second"));
	return numbers ? weights_from_json(net, json, numbers) : net_upgrade(net, json);
}

static bool trial_from_json(struct counter_trial *trial, json_t *json)
{
	json_int_t lineages = 0;
	int used = false;

	if (json &&
	    json_unpack(json, "{sI sF sF sb}", "lineages", &lineages, "error_without",
			&trial->error_without, "error_with", &trial->error_with, "used", &used))
		return false;
	trial->lineages = (size_t)lineages;
	trial->used = used;
	return lineages >= 0;
}

/* Returns the part that is wrong, or NULL. */
static const char *fill_model(struct model *model, json_t *json, struct numbers *numbers)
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
		if (!net_from_json(ARRAY_ADD(model->nets), model, json_array_get(nets, i), numbers))
			return "net";
	if (!model_link(model))
		return "joint net";
	if (!trial_from_json(&model->counter_trial, json_object_get(json, "counters")))
		return "trial of counters";
	model->migrated = !numbers || json_is_true(json_object_get(json, "migrated"));
	return numbers && numbers->bytes ? "list of weights" : NULL;
}

int model_from_json(struct model **out, json_t *json, struct numbers *numbers)
{
	struct model *model = g_new0(struct model, 1);
	const char *flaw = fill_model(model, json, numbers);

	if (flaw) {
		model_free(model);
		return error_set(-EINVAL, "the model's %s is malformed; export or train it again",
				 flaw);
	}
	*out = model;
	return 0;
}
