#include "advisor/readings.h"

#include <math.h>

struct readings readings_of(const struct judge *judge, const struct row *row)
{
	const struct event_table *events = &judge->recording->events;
	const float *counted = judge->recording->regions.at[row->regions.at[0]].counted;
	size_t n = judge->net->inputs.n;
	float *block = counts_new(4 * n + CONTEXT_INPUTS), *values = counts_new(events->n);
	struct readings readings = {
		judge,	       block,	      block + n,
		block + 2 * n, block + 3 * n, g_new(struct estimate, judge->net->heads.n + 1)
	};

	event_table_values(events, row->counts, row->running, values);
	net_context(readings.inputs, judge->recording->access, row->samples);
	for (size_t i = 0; i < n; i++) {
		const struct net_input *input = &judge->net->inputs.at[i];
		size_t e = event_table_find(events, judge->model->events.at[input->event].name);

		if (e != NONE) {
			readings.values[i] = values[e];
			readings.counted[i] = counted ? counted[e] : 1;
			if (row->errors[e] > 0 && row->counts[e] > 0)
				readings.errors[i] = values[e] * row->errors[e] / row->counts[e];
		}
		readings.inputs[CONTEXT_INPUTS + i] = net_input_scale(input, readings.values[i]);
	}
	predictor_run(judge->predictor, readings.inputs, readings.estimates);
	g_free(values);
	return readings;
}

void readings_clear(struct readings *readings)
{
	g_free(readings->values);
	g_free(readings->estimates);
}

static void estimate_with(const struct readings *readings, size_t i, float value,
			  struct estimate *estimates)
{
	float *input = &readings->inputs[CONTEXT_INPUTS + i], before = *input;

	*input = net_input_scale(&readings->judge->net->inputs.at[i], value);
	predictor_run(readings->judge->predictor, readings->inputs, estimates);
	*input = before;
}

void readings_allow_for_errors(const struct readings *readings)
{
	const struct net *net = readings->judge->net;
	struct estimate *others = g_new(struct estimate, net->heads.n + 1);
	double *shifts = g_new0(double, net->heads.n + 1);

	for (size_t i = 0; i < net->inputs.n; i++) {
		if (!(readings->errors[i] > 0))
			continue;
		estimate_with(readings, i, fmaxf(readings->values[i] - readings->errors[i], 0),
			      others);
		for (size_t h = 0; h < net->heads.n; h++)
			shifts[h] = hypot(shifts[h],
					  readings->estimates[h].log_odds - others[h].log_odds);
	}
	for (size_t h = 0; h < net->heads.n; h++) {
		struct estimate *estimate = &readings->estimates[h];

		estimate->chance =
			fmin(estimate->chance, probability_of(estimate->log_odds - shifts[h]));
	}
	g_free(shifts);
	g_free(others);
}

static bool could_be_evidence(const struct claim *claim, const struct net_input *input,
			      const struct event *event, float value)
{
	return value > input->healthy_high || value < input->healthy_low ||
	       (!isnan(value) && !g_strcmp0(event->name, claim->head->best_event));
}

/* An event's weight is how much less sure the net would be, had it its healthy value. */
void claim_add_evidence(struct claim *claim, const struct judge *judge)
{
	struct readings readings = readings_of(judge, claim->row);
	struct estimate *others = g_new(struct estimate, judge->net->heads.n);
	size_t head = (size_t)(claim->head - judge->net->heads.at);
	double total = 0;

	for (size_t i = 0; i < judge->net->inputs.n; i++) {
		const struct net_input *input = &judge->net->inputs.at[i];
		const struct event *event = &judge->model->events.at[input->event];

		if (!could_be_evidence(claim, input, event, readings.values[i]))
			continue;
		estimate_with(&readings, i, input->healthy, others);

		double fall = readings.estimates[head].log_odds - others[head].log_odds;

		if (fall <= 0)
			continue;
		total += fall;
		*ARRAY_ADD(claim->evidence) = (struct evidence){
			.event = event->name,
			.description = (char *)event->description,
			.unit = event->unit,
			.value = readings.values[i],
			.healthy = input->healthy,
			.healthy_low = input->healthy_low,
			.healthy_high = input->healthy_high,
			.weight = fall,
			.error = readings.errors[i],
			.counted = readings.counted[i],
		};
	}
	SORT_DOWN(claim->evidence, weight);
	ARRAY_EACH(evidence, claim->evidence)
		evidence->weight /= total;
	g_free(others);
	readings_clear(&readings);
}
