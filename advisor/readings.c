#include "advisor/readings.h"

#include <math.h>

/* An error that moves an input by less than this is lost in the net's own. */
#define LEAST_INPUT_ERROR 0.05F
#define LOGISTIC_DEVIATION (G_PI / 1.7320508075688772) /* in units of its scale */

struct reading {
	float value, error, counted;
};

/* Of one of the model's events. `values` go with the recording's. */
static struct reading reading_of(const struct judge *judge, const struct row *row,
				 const float *values, size_t event, bool per_second)
{
	const struct event_table *events = &judge->recording->events;
	const float *counted = judge->recording->regions.at[row->regions.at[0]].counted;
	size_t e = event_table_find(events, judge->model->events.at[event].name);

	if (e == NONE)
		return (struct reading){ NAN, NAN, NAN };

	struct reading reading = { values[e], NAN, counted ? counted[e] : 1 };
	float count = row->counts[e], error = row->errors[e] > 0 ? row->errors[e] : NAN;

	if (per_second) {
		float running = row->running > 0 ? (float)row->running : NAN;

		reading.value = count / running;
		reading.error = error / running;
	} else if (count > 0) {
		reading.error = values[e] * error / count;
	}
	return reading;
}

struct readings readings_of(const struct judge *judge, const struct row *row)
{
	const struct event_table *events = &judge->recording->events;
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
		const struct reading own =
			reading_of(judge, row, values, input->event, input->per_second);
		const struct reading partner =
			input->partner_weight
				? reading_of(judge, row, values, input->partner, input->per_second)
				: own;

		readings.values[i] = net_input_value(input, own.value, partner.value);
		/* Partners are counted in the same turns, so they err together. */
		readings.errors[i] = fabsf(net_input_value(input, own.error, partner.error));
		readings.counted[i] = own.counted;
		readings.inputs[CONTEXT_INPUTS + i] = net_input_scale(input, readings.values[i]);
	}
	g_free(values);
	return readings;
}

bool readings_lack_counter(const struct readings *readings)
{
	const struct judge *judge = readings->judge;

	for (size_t i = 0; i < judge->net->inputs.n; i++)
		if (!isfinite(readings->values[i]) &&
		    judge->model->events.at[judge->net->inputs.at[i].event].source == SOURCE_PMU)
			return true;
	return false;
}

void readings_estimate(const struct readings *readings)
{
	predictor_run(readings->judge->predictor, readings->inputs, readings->estimates);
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

/* One standard error down, or up for a count that could as well be 0. */
static float value_in_error(const struct readings *readings, size_t i)
{
	float value = readings->values[i], error = readings->errors[i];

	return value > error ? value - error : value + error;
}

static bool error_matters(const struct readings *readings, size_t i)
{
	return readings->errors[i] > 0 &&
	       fabsf(net_input_scale(&readings->judge->net->inputs.at[i],
				     value_in_error(readings, i)) -
		     readings->inputs[CONTEXT_INPUTS + i]) >= LEAST_INPUT_ERROR;
}

/* In a joint net, errors can take back no more than the counters gave. */
static void doubt_faults(const struct readings *readings, struct estimate *others)
{
	const struct net *net = readings->judge->net;
	struct shift {
		double log_odds, centre;
	} *shifts = g_new0(struct shift, net->heads.n + 1);

	for (size_t i = 0; i < net->inputs.n; i++) {
		if (!error_matters(readings, i))
			continue;
		estimate_with(readings, i, value_in_error(readings, i), others);
		for (size_t h = 0; h < net->heads.n; h++) {
			const struct estimate *estimate = &readings->estimates[h];

			shifts[h].log_odds =
				hypot(shifts[h].log_odds, estimate->log_odds - others[h].log_odds);
			shifts[h].centre =
				hypot(shifts[h].centre, estimate->centre - others[h].centre);
		}
	}
	for (size_t h = 0; h < net->heads.n; h++) {
		struct estimate *estimate = &readings->estimates[h];
		double most = net->plain ? fmax(estimate->of_counters, 0) : INFINITY;

		estimate->chance =
			fmin(estimate->chance,
			     probability_of(estimate->log_odds - fmin(shifts[h].log_odds, most)));
		/* The range allows for errors like those of the training rows already. */
		estimate->scale = fmax(estimate->scale, shifts[h].centre / LOGISTIC_DEVIATION);
	}
	g_free(shifts);
}

/* Runs the net once, with every count that could as well be 0 one standard error higher. */
static void doubt_absences(const struct readings *readings, struct estimate *others)
{
	const struct net *net = readings->judge->net;
	g_autofree float *inputs =
		g_memdup2(readings->inputs, (CONTEXT_INPUTS + net->inputs.n) * sizeof(float));

	for (size_t i = 0; i < net->inputs.n; i++)
		if (readings->values[i] <= readings->errors[i])
			inputs[CONTEXT_INPUTS + i] =
				net_input_scale(&net->inputs.at[i], value_in_error(readings, i));
	predictor_run(readings->judge->predictor, inputs, others);
	for (size_t h = 0; h < net->heads.n; h++)
		readings->estimates[h].log_odds =
			fmax(readings->estimates[h].log_odds, others[h].log_odds);
}

void readings_allow_for_errors(const struct readings *readings)
{
	const struct net *net = readings->judge->net;
	g_autofree struct estimate *others = g_new(struct estimate, net->heads.n + 1);
	bool suspect = false;

	for (size_t h = 0; h < net->heads.n; h++)
		suspect |= readings->estimates[h].chance > FAINT_CHANCE;
	if (suspect)
		doubt_faults(readings, others);
	doubt_absences(readings, others);
}

/* The event in plain words, or NULL. The text is never freed. */
static char *description_of(const struct net_input *input, const struct event_table *events)
{
	if (!input->partner_weight)
		return (char *)events->at[input->event].description;

	g_autofree char *text = g_strdup_printf("excess over %#.3g times %s", input->partner_weight,
						events->at[input->partner].name);

	return (char *)g_intern_string(text);
}

static bool could_be_evidence(const struct claim *claim, const struct net_input *input,
			      const struct event *event, float value)
{
	return value > input->healthy_high || value < input->healthy_low ||
	       (!isnan(value) && !g_strcmp0(event->name, claim->head->best_event));
}

/* An event's weight is how much less sure the net would be, had it its healthy value. */
void claim_add_evidence(struct claim *claim)
{
	const struct judge *judge = claim->judge;
	struct readings readings = readings_of(judge, claim->row);
	struct estimate *others = g_new(struct estimate, judge->net->heads.n);
	size_t head = (size_t)(net_head(judge->net, claim->head->pathology) - judge->net->heads.at);
	double total = 0;

	readings_estimate(&readings);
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
			.description = description_of(input, &judge->model->events),
			.unit = input->per_second ? "per second" : event->unit,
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
