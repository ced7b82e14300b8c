/* Forward selection by least squares, for all pathologies at once. An event is worth what it
 * explains beside those already chosen, so a twin of one is worth nothing, and an event that tells
 * two causes of a chosen one apart is worth much. */
#include "trainer/counter_selection.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_statistics_float.h>
#include <math.h>
#include <string.h>

#include "trainer/combination.h"
#include "trainer/dataset.h"

/* On held-out families, a pair must reach this score and beat every single event by that much.
 * Where one event shows the fault fairly well, the net does better with the plain counts. */
#define LEAST_PAIR_SCORE 0.6F
#define LEAST_PAIR_GAIN 0.4F

/* The variance that sampling will add to an input, whose own is about 1. Counted rows are exact,
 * and without this a trace by which two twins differ would look like a signal. */
#define SAMPLING_VARIANCE 0.03
/* Among thousands of events, some explain this many rows' worth of any pathology by luck. */
#define LUCKY_ROWS 8.0
#define PRECISE_BONUS 1.05 /* it names the line and the data too */

struct selection {
	const struct dataset *dataset;
	size_t rows, columns, subjects;
	float *centred; /* the dataset's matrix, less each column's mean */
	/* All of these leave out what the chosen columns explain: */
	double *variances;	/* per column */
	double *covariances;	/* per subject and column, with labels whose variance is 1 */
	double *unexplained;	/* per subject */
	ARRAY(float *) factors; /* per chosen column, its row of the covariances' Cholesky factor */
};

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

/* The sweep's events, with a partner wherever only a pair shows a pathology. */
static struct event_table paired_events(const struct sweep *sweep,
					const struct train_options *options)
{
	struct event_table events = { 0 };
	struct points points;

	gsl_set_error_handler_off();
	points_init(&points, sweep);
	ARRAY_EACH(event, sweep->events) {
		size_t e = event_table_add(&events, event);

		for (size_t p = 0; p < points.n && !can_be_selected(event); p++)
			points.values[e * points.n + p] = NAN;
	}

	struct kin *kin = kin_find(&points);
	struct combiner *combiner = combiner_new(&points, kin);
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
	g_free(kin);
	points_clear(&points);
	return events;
}

void pair_counters(struct event_table *counters, const struct sweep *sweep,
		   const struct train_options *options)
{
	struct event_table events = paired_events(sweep, options);

	ARRAY_EACH(event, events) {
		size_t e = event_table_find(counters, event->name);

		if (e != NONE && !counters->at[e].partner)
			counters->at[e].partner = g_strdup(event->partner);
	}
	event_table_clear(&events);
}

/* Of each column with one that has a mean of 0, and an element every `stride`. */
static float *covariances_with(const struct selection *selection, const float *column,
			       size_t stride)
{
	float *result = g_new0(float, selection->columns + 1);

	cblas_sgemv(CblasRowMajor, CblasTrans, (int)selection->rows, (int)selection->columns,
		    1 / (float)selection->rows, selection->centred, (int)selection->columns, column,
		    (int)stride, 0, result, 1);
	return result;
}

static void centre_columns(struct selection *selection)
{
	size_t rows = selection->rows, columns = selection->columns;
	double *means = g_new0(double, columns);

	for (size_t r = 0; r < rows; r++)
		for (size_t c = 0; c < columns; c++)
			means[c] += dataset_row(selection->dataset, r)[c] / (double)rows;
	for (size_t r = 0; r < rows; r++)
		for (size_t c = 0; c < columns; c++) {
			double value = dataset_row(selection->dataset, r)[c] - means[c];

			selection->centred[r * columns + c] = (float)value;
			selection->variances[c] += value * value / (double)rows;
		}
	g_free(means);
}

/* Half, if the row may have the fault beside its own. */
static float label_of(const struct measurement *row, const char *pathology)
{
	if (measurement_label(row, pathology) == LABEL_PRESENT)
		return 1;
	return row->role == ROLE_FAULT && measurement_may_have(row, pathology) ? 0.5F : 0;
}

/* The columns are centred, so the labels need not be. */
static void add_subject(struct selection *selection, size_t subject, const char *pathology)
{
	float *labels = g_new(float, selection->rows);

	for (size_t r = 0; r < selection->rows; r++)
		labels[r] = label_of(selection->dataset->rows.at[r], pathology);

	float *covariances = covariances_with(selection, labels, 1);
	double variance = gsl_stats_float_variance(labels, 1, selection->rows);

	for (size_t c = 0; c < selection->columns && variance > 0; c++)
		selection->covariances[subject * selection->columns + c] =
			covariances[c] / sqrt(variance);
	selection->unexplained[subject] = 1;
	g_free(covariances);
	g_free(labels);
}

/* Squares make the first event for a pathology worth more than a further one for another. */
static double worth_of(const struct selection *selection, size_t column)
{
	double worth = 0;

	for (size_t s = 0; s < selection->subjects; s++) {
		double covariance = selection->covariances[s * selection->columns + column];
		double explained = covariance * covariance /
				   (selection->variances[column] + SAMPLING_VARIANCE);
		double before = selection->unexplained[s];
		double after =
			before - fmax(explained - before * LUCKY_ROWS / (double)selection->rows, 0);

		worth += before * before - after * after;
	}
	return worth;
}

static void account_for(struct selection *selection, size_t chosen)
{
	size_t columns = selection->columns;
	float *factor = covariances_with(selection, selection->centred + chosen, columns);
	double deviation = sqrt(selection->variances[chosen] + SAMPLING_VARIANCE);

	ARRAY_EACH(earlier, selection->factors)
		cblas_saxpy((int)columns, -(*earlier)[chosen], *earlier, 1, factor, 1);
	cblas_sscal((int)columns, (float)(1 / deviation), factor, 1);
	for (size_t s = 0; s < selection->subjects; s++) {
		double *covariances = selection->covariances + s * columns;
		double explained = covariances[chosen] / deviation;

		selection->unexplained[s] -= explained * explained;
		for (size_t c = 0; c < columns; c++)
			covariances[c] -= explained * factor[c];
	}
	for (size_t c = 0; c < columns; c++)
		selection->variances[c] -= factor[c] * factor[c];
	selection->variances[chosen] = INFINITY; /* nothing more comes of it */
	*ARRAY_ADD(selection->factors) = factor;
}

static bool lacks(const struct event_table *counters, const char *name)
{
	return name && event_table_find(counters, name) == NONE;
}

/* The column that is worth most for each counter that it takes, if there is room; or NONE. */
static size_t best_column(const struct selection *selection, const struct event_table *counters,
			  size_t budget)
{
	const struct dataset *dataset = selection->dataset;
	size_t best = NONE;
	double most = 0;

	for (size_t c = 0; c < selection->columns; c++) {
		const struct event *event = &dataset->sweep->events.at[dataset->inputs.at[c].event];
		size_t needed = lacks(counters, event->name) + lacks(counters, event->partner);
		/* What is counted anyway is taken first. */
		double worth = worth_of(selection, c) / fmax((double)needed, 0.01) *
			       (event->flags & EVENT_PRECISE ? PRECISE_BONUS : 1);

		if (worth > most &&
		    counters->n + needed + lacks(counters, event->denominator) <= budget) {
			most = worth;
			best = c;
		}
	}
	return best;
}

static void select_columns(struct event_table *counters, const struct dataset *dataset,
			   const struct train_options *options, size_t budget)
{
	const struct event_table *events = &dataset->sweep->events;
	size_t columns = dataset->inputs.n, subjects = options->n_subjects;
	struct selection selection = { dataset,
				       dataset->rows.n,
				       columns,
				       subjects,
				       .centred = g_new(float, dataset->rows.n *columns),
				       .variances = g_new0(double, columns),
				       .covariances = g_new0(double, subjects *columns + 1),
				       .unexplained = g_new0(double, subjects + 1) };

	centre_columns(&selection);
	for (size_t s = 0; s < subjects; s++)
		add_subject(&selection, s, options->subjects[s].pathology);
	for (size_t c; (c = best_column(&selection, counters, budget)) != NONE;) {
		const struct net_input *input = &dataset->inputs.at[c];

		adopt_event(counters, events, input->event);
		if (input->partner_weight)
			adopt_event(counters, events, input->partner);
		account_for(&selection, c);
	}
	ARRAY_EACH(factor, selection.factors)
		g_free(*factor);
	ARRAY_FREE(selection.factors);
	g_free(selection.unexplained);
	g_free(selection.covariances);
	g_free(selection.variances);
	g_free(selection.centred);
}

void select_counters(struct event_table *counters, const struct sweep *sweep,
		     const struct train_options *options, size_t budget)
{
	struct sweep paired = *sweep; /* it borrows the rows */

	paired.events = paired_events(sweep, options);

	struct dataset *dataset = dataset_new(&paired, METHOD_COUNTED, SOURCE_PMU, NULL, NULL);

	if (dataset->inputs.n)
		select_columns(counters, dataset, options, budget);
	dataset_free(dataset);
	event_table_clear(&paired.events);
}
