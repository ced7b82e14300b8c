#include "advisor/verdict.h"

#include <math.h>
#include <stdlib.h>

#include "models/decision.h"

#define LEAST_REGION_SPEEDUP 1.1
#define MOST_LOG_SPEEDUP 5

/* Per input of the net. */
struct readings {
	float *values, *errors, *counted, *inputs;
};

static struct readings read_row(const struct judge *judge, const struct row *row)
{
	const struct event_table *events = &judge->recording->events;
	const float *counted = judge->recording->regions.at[row->regions.at[0]].counted;
	size_t n = judge->net->inputs.n;
	float *block = counts_new(4 * n), *values = counts_new(events->n);
	struct readings readings = { block, block + n, block + 2 * n, block + 3 * n };

	event_table_values(events, row->counts, row->running, values);
	for (size_t i = 0; i < n; i++) {
		const struct net_input *input = &judge->net->inputs.at[i];
		size_t e = event_table_find(events, judge->model->events.at[input->event].name);

		if (e != NONE) {
			readings.values[i] = values[e];
			readings.counted[i] = counted ? counted[e] : 1;
			if (row->errors[e] > 0 && row->counts[e] > 0)
				readings.errors[i] = values[e] * row->errors[e] / row->counts[e];
		}
		readings.inputs[i] = net_input_scale(input, readings.values[i]);
	}
	g_free(values);
	return readings;
}

/* How far the log odds fall when one input has another value. */
static double fall_with(const struct judge *judge, const struct head *head, float *inputs, size_t i,
			float value, double log_odds)
{
	float before = inputs[i], outputs[OUTPUTS];

	inputs[i] = net_input_scale(&judge->net->inputs.at[i], value);
	head_run(head, inputs, outputs);
	inputs[i] = before;
	return log_odds - outputs[OUTPUT_PRESENCE];
}

static bool errors_could_flip(const struct judge *judge, const struct head *head,
			      const struct readings *readings, double log_odds)
{
	double shift = 0;

	for (size_t i = 0; i < judge->net->inputs.n; i++) {
		float value = readings->values[i], error = readings->errors[i];

		if (error > 0)
			shift = hypot(shift, fmax(fall_with(judge, head, readings->inputs, i,
							    value + error, log_odds),
						  fall_with(judge, head, readings->inputs, i,
							    fmaxf(value - error, 0), log_odds)));
	}
	return !log_odds_fire(log_odds - shift);
}

static int compare_evidence(const void *a, const void *b)
{
	const struct evidence *left = a, *right = b;

	return (left->weight < right->weight) - (left->weight > right->weight);
}

/* An event's weight is how much less sure the net would be, had it its healthy value. */
static void gather_evidence(struct verdict *verdict, const struct judge *judge,
			    const struct readings *readings, double log_odds)
{
	double total = 0;

	for (size_t i = 0; i < judge->net->inputs.n; i++) {
		const struct net_input *input = &judge->net->inputs.at[i];
		const struct event *event = &judge->model->events.at[input->event];
		double fall = fall_with(judge, verdict->claim.head, readings->inputs, i,
					input->healthy, log_odds);

		if (fall <= 0 || isnan(readings->values[i]))
			continue;
		total += fall;
		*ARRAY_ADD(verdict->evidence) = (struct evidence){
			.event = event->name,
			.description = (char *)event->description,
			.unit = event->unit,
			.value = readings->values[i],
			.healthy = input->healthy,
			.healthy_low = input->healthy_low,
			.healthy_high = input->healthy_high,
			.weight = fall,
			.error = readings->errors[i],
			.counted = readings->counted[i],
		};
	}
	if (!verdict->evidence.n)
		return;
	qsort(verdict->evidence.at, verdict->evidence.n, sizeof(struct evidence), compare_evidence);
	ARRAY_EACH(evidence, verdict->evidence)
		evidence->weight /= total;
}

static double seconds_saved(double seconds, double log_speedup)
{
	double speedup = exp(fmin(log_speedup, MOST_LOG_SPEEDUP));

	return seconds * (1 - 1 / fmax(speedup, LEAST_REGION_SPEEDUP));
}

static struct claim claim_of(const struct row *row, const struct opinion *opinion)
{
	const struct head *head = opinion->head;
	double seconds = row->running + (head->blocks ? row->blocked : 0);

	return (struct claim){
		.head = head,
		.confidence = opinion->confidence,
		.seconds = seconds,
		.saved = { seconds_saved(seconds, opinion->log_speedup + fmin(head->error_low, 0)),
			   seconds_saved(seconds, opinion->log_speedup),
			   seconds_saved(seconds,
					 opinion->log_speedup + fmax(head->error_high, 0)) },
	};
}

static void adopt_decision(struct verdict *verdict, const struct judge *judge,
			   const struct readings *readings, const struct decision *decision)
{
	const struct opinion *winner = &decision->winner;

	ARRAY_EACH(opinion, decision->outbid)
		*ARRAY_ADD(verdict->rivals) = claim_of(verdict->row, opinion);
	if (errors_could_flip(judge, winner->head, readings, winner->log_odds)) {
		verdict->abstention = ABSTENTION_WITHHELD;
		*ARRAY_ADD(verdict->rivals) = claim_of(verdict->row, winner);
		return;
	}
	verdict->claim = claim_of(verdict->row, winner);
	gather_evidence(verdict, judge, readings, winner->log_odds);
}

/* As when a process ended before its samples could be looked at. */
static bool is_mostly_unread(const struct judge *judge, const struct row *row,
			     const struct readings *readings)
{
	size_t missing = 0;

	for (size_t i = 0; i < judge->net->inputs.n; i++)
		missing += !!isnan(readings->values[i]);
	return row->running > row->blocked && missing * 3 > judge->net->inputs.n * 2;
}

struct verdict judge_row(const struct judge *judge, const struct row *row)
{
	if (!judge->net)
		return (struct verdict){ .row = row, .abstention = ABSTENTION_NO_MODEL };

	struct readings readings = read_row(judge, row);
	struct decision decision = net_decide(judge->net, readings.inputs);
	struct verdict verdict = { .row = row };

	if (row->samples < ROW_LEAST_SAMPLES)
		verdict.abstention = ABSTENTION_THIN;
	else if (is_mostly_unread(judge, row, &readings))
		verdict.abstention = ABSTENTION_UNREAD;
	else if (decision.unfamiliar)
		verdict.abstention = ABSTENTION_UNFAMILIAR;
	else if (decision.winner.head)
		adopt_decision(&verdict, judge, &readings, &decision);
	decision_clear(&decision);
	g_free(readings.values);
	return verdict;
}

void verdict_clear(struct verdict *verdict)
{
	ARRAY_FREE(verdict->rivals);
	ARRAY_FREE(verdict->evidence);
}
