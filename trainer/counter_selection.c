#include "trainer/counter_selection.h"

#include <gsl/gsl_errno.h>
#include <math.h>

#include "trainer/combination.h"
#include "trainer/stepwise.h"

/* On held-out families, a pair must reach this score and beat every single event by that much.
 * Where one event shows the fault fairly well, the net does better with the plain counts. */
#define LEAST_PAIR_SCORE 0.6F
#define LEAST_PAIR_GAIN 0.4F

#define PRECISE_BONUS 1.05 /* it names the line and the data too */
#define FREE 0.01	   /* the price of what is counted anyway */

static bool can_be_selected(const struct event *event)
{
	return event->source == SOURCE_PMU && event_may_advise(event);
}

/* Each event is in one pair at most, so that a pair always fits into a group. */
static void add_pair(struct event_table *events, bool *paired, const struct combination *found)
{
	const size_t *terms = found->formula.events;
	struct event *first = &events->at[terms[0]], *second = &events->at[terms[1]];

	if (found->formula.kind == COMBINATION_SUM || paired[terms[0]] || paired[terms[1]] ||
	    found->score.value < found->best_single + LEAST_PAIR_GAIN ||
	    g_strcmp0(first->denominator, second->denominator))
		return;
	first->partner = g_strdup(second->name);
	paired[terms[0]] = paired[terms[1]] = true;
}

/* The sweep's events, with a partner wherever only a pair shows a pathology, and the kin of each.
 * Recorded rows come after the choice, and must not change it. */
static struct event_table paired_events(const struct sweep *sweep,
					const struct train_options *options, struct kin **kin)
{
	struct event_table events = { 0 };
	struct sweep counted = { .events =
					 sweep->events }; /* it borrows all but its list of rows */
	struct points points;

	ARRAY_EACH(row, sweep->rows)
		if (row->method == METHOD_COUNTED)
			*ARRAY_ADD(counted.rows) = *row;
	gsl_set_error_handler_off();
	points_init(&points, &counted);
	ARRAY_EACH(event, sweep->events) {
		size_t e = event_table_add(&events, event);

		for (size_t p = 0; p < points.n && !can_be_selected(event); p++)
			points.values[e * points.n + p] = NAN;
	}
	*kin = kin_find(&points);

	struct combiner *combiner = combiner_new(&points, *kin);
	bool *paired = g_new0(bool, events.n + 1);

	for (size_t s = 0; s < options->n_subjects; s++) {
		uint8_t *labels = points_labels(&points, options->subjects[s].pathology);
		struct combination_list list = { 0 };

		combiner_search(combiner, labels, LEAST_PAIR_SCORE, &list);
		if (list.n)
			add_pair(&events, paired, list.at);
		ARRAY_FREE(list);
		g_free(labels);
	}
	g_free(paired);
	combiner_free(combiner);
	points_clear(&points);
	ARRAY_FREE(counted.rows);
	return events;
}

static bool is_unpaired(const struct event_table *counters, const struct event *event)
{
	ARRAY_EACH(other, *counters)
		if (!g_strcmp0(other->partner, event->name))
			return false;
	return !event->partner;
}

/* Selection takes two nearly identical events only for their difference. This finds the pairs for
 * which a quick sweep has too few families. */
static void pair_twins(struct event_table *counters, const struct event_table *events,
		       const struct kin *kin)
{
	for (size_t e = 0; e < events->n; e++) {
		size_t own = event_table_find(counters, events->at[e].name);

		for (size_t earlier = 0; own != NONE && earlier < e; earlier++) {
			size_t other =
				kin[earlier].leader == kin[e].leader
					? event_table_find(counters, events->at[earlier].name)
					: NONE;

			if (other != NONE && is_unpaired(counters, &counters->at[own]) &&
			    is_unpaired(counters, &counters->at[other]) &&
			    !g_strcmp0(counters->at[own].denominator,
				       counters->at[other].denominator))
				counters->at[own].partner = g_strdup(counters->at[other].name);
		}
	}
}

void pair_counters(struct event_table *counters, const struct sweep *sweep,
		   const struct train_options *options)
{
	struct kin *kin;
	struct event_table events = paired_events(sweep, options, &kin);

	ARRAY_EACH(event, events) {
		size_t e = event_table_find(counters, event->name);

		if (e != NONE && !counters->at[e].partner)
			counters->at[e].partner = g_strdup(event->partner);
	}
	pair_twins(counters, &events, kin);
	g_free(kin);
	event_table_clear(&events);
}

static bool lacks(const struct event_table *counters, const char *name)
{
	return name && event_table_find(counters, name) == NONE;
}

static void adopt_column(struct event_table *counters, const struct dataset *dataset, size_t column)
{
	const struct net_input *input = &dataset->inputs.at[column];

	adopt_event(counters, &dataset->sweep->events, input->event);
	if (input->partner_weight)
		adopt_event(counters, &dataset->sweep->events, input->partner);
}

/* By the counters that it would add; infinite if there is no room for them. */
static double price_of(const struct event *event, const struct event_table *counters, size_t budget)
{
	size_t needed = lacks(counters, event->name) + lacks(counters, event->partner);

	if (counters->n + needed + lacks(counters, event->denominator) > budget)
		return INFINITY;
	return fmax((double)needed, FREE) / (event->flags & EVENT_PRECISE ? PRECISE_BONUS : 1);
}

static void select_columns(struct event_table *counters, const struct dataset *dataset,
			   const struct train_options *options, size_t budget)
{
	struct stepwise *stepwise = stepwise_new(dataset, options->subjects, options->n_subjects);
	double *prices = g_new(double, dataset->inputs.n);
	struct event_table taken = { 0 };

	for (;;) {
		for (size_t c = 0; c < dataset->inputs.n; c++)
			prices[c] =
				price_of(&dataset->sweep->events.at[dataset->inputs.at[c].event],
					 &taken, budget);

		size_t column = stepwise_add(stepwise, prices);

		if (column == NONE)
			break;
		adopt_column(&taken, dataset, column);
	}

	size_t n, *order = stepwise_order(stepwise, &n);

	for (size_t i = 0; i < n; i++)
		adopt_column(counters, dataset, order[i]);
	g_free(order);
	event_table_clear(&taken);
	g_free(prices);
	stepwise_free(stepwise);
}

void select_counters(struct event_table *counters, const struct sweep *sweep,
		     const struct train_options *options, size_t budget)
{
	struct sweep paired = *sweep; /* it borrows the rows */
	struct kin *kin;

	paired.events = paired_events(sweep, options, &kin);

	struct dataset *dataset = dataset_new(&paired, METHOD_COUNTED, SOURCE_PMU, NULL, NULL);

	if (dataset->inputs.n)
		select_columns(counters, dataset, options, budget);
	pair_twins(counters, &paired.events, kin);
	g_free(kin);
	dataset_free(dataset);
	event_table_clear(&paired.events);
}
