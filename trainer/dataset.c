#include "trainer/dataset.h"

#include <gsl/gsl_statistics_float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"

/* Shares of a region's time. Between them, timing noise could decide the label. */
#define COSTLY 0.2
#define HARMLESS 0.06
/* Of the recorded rows that have any counters. Counters are given up until so many have all. */
#define LEAST_COMPLETE 0.7

bool measurement_may_have(const struct measurement *row, const char *pathology)
{
	size_t length = strlen(pathology);

	for (const char *at = row->also; at && *at; at += strcspn(at, ", "), at += strspn(at, ", "))
		if (strcspn(at, ", ") == length && !strncmp(at, pathology, length))
			return true;
	return false;
}

bool measurement_is_silent(const struct measurement *row)
{
	return !g_strcmp0(row->also, ALSO_UNKNOWN);
}

enum label measurement_label(const struct measurement *row, const char *pathology)
{
	if (row->role == ROLE_FAULT && !strcmp(row->pathology, pathology))
		return row->cost >= COSTLY     ? LABEL_PRESENT
		       : row->cost <= HARMLESS ? LABEL_ABSENT
					       : LABEL_UNKNOWN;
	if (strcmp(row->pathology, pathology) != 0 && measurement_is_silent(row))
		return LABEL_UNKNOWN;
	return measurement_may_have(row, pathology) ? LABEL_UNKNOWN : LABEL_ABSENT;
}

bool measurements_share_lineage(const struct measurement *a, const struct measurement *b)
{
	return !strcmp(a->pathology, b->pathology) && !strcmp(a->family, b->family);
}

bool event_may_advise(const struct event *event)
{
	return !(event->flags &
		 (EVENT_UNCORE | EVENT_NEEDS_KERNEL | EVENT_AMBIENT | EVENT_UNSAMPLED));
}

size_t adopt_event(struct event_table *table, const struct event_table *from, size_t index)
{
	size_t denominator = event_table_find(from, from->at[index].denominator);
	size_t before = table->n, adopted = event_table_add(table, &from->at[index]);

	if (denominator != NONE && table->n > before)
		adopt_event(table, from, denominator);
	return adopted;
}

void sweep_add_recorded(struct sweep *sum, const struct sweep *sweep)
{
	size_t *columns = g_new0(size_t, sum->events.n + 1);

	for (size_t e = 0; e < sum->events.n; e++)
		columns[e] = event_table_find(&sweep->events, sum->events.at[e].name);
	ARRAY_EACH(row, sweep->rows) {
		if (row->method != METHOD_RECORDED)
			continue;

		struct measurement copy = measurement_copy(row, sum->events.n);

		for (size_t e = 0; e < sum->events.n; e++)
			if (columns[e] != NONE)
				copy.counts[e] = row->counts[columns[e]];
		*ARRAY_ADD(sum->rows) = copy;
	}
	g_free(columns);
}

static unsigned sources_counted(const struct sweep *sweep, const struct measurement *row)
{
	unsigned sources = 0;

	for (size_t e = 0; e < sweep->events.n; e++)
		sources |= isnan(row->counts[e]) ? 0 : sweep->events.at[e].source;
	return sources;
}

/* By content, so that the fit does not depend on the order in which rows were collected. */
static int compare_rows(const void *a, const void *b)
{
	const struct measurement *left = *(const struct measurement *const *)a;
	const struct measurement *right = *(const struct measurement *const *)b;
	int order = strcmp(left->pathology, right->pathology);

	if (!order)
		order = (left->role == ROLE_HEALTHY) - (right->role == ROLE_HEALTHY);
	if (!order)
		order = strcmp(left->family, right->family);
	if (!order)
		order = (left->variant > right->variant) - (left->variant < right->variant);
	return order ? order : (left > right) - (left < right);
}

/* Kernel families are few, and are dealt out in turn, which spreads each pathology's. A command's
 * lineage may have several faults, and its fold follows from its name. Neither depends on the other
 * pathologies, so a member of the shipped net, trained further, still has not seen its own fold. */
static void deal_folds(struct dataset *dataset)
{
	const struct measurement *const *rows = dataset->rows.at;
	size_t n = dataset->rows.n, lineage = 0;

	dataset->folds = g_new(uint8_t, n + 1);
	for (size_t r = 0; r < n; r++) {
		if (!r || strcmp(rows[r]->pathology, rows[r - 1]->pathology) != 0)
			lineage = hash_text(0, rows[r]->pathology) % FOLDS;
		if (!measurement_is_command(rows[r]))
			lineage += !r || strcmp(rows[r]->family, rows[r - 1]->family) != 0;
		dataset->folds[r] = (uint8_t)((measurement_is_command(rows[r])
						       ? hash_text(0, rows[r]->family) >> 16
						       : lineage) %
					      FOLDS);
	}
}

static float quantile(float *values, size_t n, double fraction)
{
	return n ? gsl_stats_float_select(values, 1, n, (size_t)(fraction * (double)(n - 1))) : 0;
}

/* Fits the scaling to one column. Returns false if it is constant or mostly missing. */
static bool fit_input(struct net_input *input, const struct dataset *dataset, const float *column)
{
	size_t rows = dataset->rows.n, n = 0, n_nonzero = 0, n_healthy = 0;
	float *known = g_new(float, 3 * rows + 1), *nonzero = known + rows,
	      *healthy = nonzero + rows;

	for (size_t r = 0; r < rows; r++) {
		if (!isfinite(column[r]))
			continue;
		known[n++] = column[r];
		if (column[r] != 0)
			nonzero[n_nonzero++] = fabsf(column[r]);
		if (dataset->rows.at[r]->role != ROLE_FAULT)
			healthy[n_healthy++] = column[r];
	}
	input->healthy = quantile(healthy, n_healthy, 0.5);
	input->healthy_low = quantile(healthy, n_healthy, 0.05);
	input->healthy_high = quantile(healthy, n_healthy, 0.95);
	/* Linear near zero, so that traces count for little, and logarithmic above. The few rows
	 * of one fault may stand far above all others, and their sizes must still show. */
	input->knee = fmaxf(quantile(nonzero, n_nonzero, 0.95) / 12,
			    quantile(nonzero, n_nonzero, 0.995) / 20);
	/* In healthy code a difference is all noise, which must not fill its range. */
	if (input->partner_weight)
		input->knee = fmaxf(input->knee, input->healthy_high - input->healthy_low);
	input->spread = 0;
	if (n * 10 > rows && n > 1 && isnormal(input->knee)) {
		for (size_t i = 0; i < n; i++)
			known[i] = asinhf(known[i] / input->knee);

		float range = gsl_stats_float_max(known, 1, n) - gsl_stats_float_min(known, 1, n);

		input->mean = (float)gsl_stats_float_mean(known, 1, n);
		if (range > 1e-3F)
			input->spread = fmaxf((float)gsl_stats_float_sd(known, 1, n),
					      fminf(range / 4, 0.9F));
	}
	g_free(known);
	return input->spread > 0;
}

/* A column of values per event. */
static float *value_columns(const struct sweep *sweep, const struct dataset *dataset)
{
	size_t rows = dataset->rows.n, events = sweep->events.n;
	float *columns = g_new0(float, rows *events + 1), *values = counts_new(events);

	for (size_t r = 0; r < rows; r++) {
		event_table_values(&sweep->events, dataset->rows.at[r]->counts,
				   dataset->rows.at[r]->running, values);
		for (size_t e = 0; e < events; e++)
			columns[e * rows + r] = values[e];
	}
	g_free(values);
	return columns;
}

/* Each row that has both of two events says how many of the first go with one of the second. */
struct proportion {
	double ratio, weight;
};

/* The weighted median of those, so that the difference is near 0 in most code. 0 if there is none.
 */
static float usual_proportion(const float *first, const float *second, size_t rows)
{
	ARRAY(struct proportion) all = { 0 };
	double left = 0, median = 0;

	for (size_t r = 0; r < rows; r++)
		if (first[r] > 0 && second[r] > 0) {
			double weight = sqrt((double)first[r] * second[r]);

			*ARRAY_ADD(all) =
				(struct proportion){ (double)first[r] / second[r], weight };
			left += weight / 2;
		}
	SORT_DOWN(all, ratio);
	for (size_t i = 0; i < all.n && left > 0; i++) {
		median = all.at[i].ratio;
		left -= all.at[i].weight;
	}
	ARRAY_FREE(all);
	return (float)median;
}

static void fill_column(float *column, const struct net_input *input, const float *columns,
			size_t rows)
{
	for (size_t r = 0; r < rows; r++)
		column[r] = net_input_value(input, columns[input->event * rows + r],
					    columns[input->partner * rows + r]);
}

static void choose_inputs(struct dataset *dataset, const bool *wanted, const float *columns)
{
	const struct event_table *events = &dataset->sweep->events;
	size_t rows = dataset->rows.n;
	float *column = counts_new(rows);

	for (size_t e = 0; e < events->n; e++) {
		size_t partner = event_table_find(events, events->at[e].partner);
		struct net_input input = { .event = e };

		if (!wanted[e])
			continue;
		if (partner != NONE && wanted[partner]) {
			input.partner = partner;
			input.partner_weight = usual_proportion(columns + e * rows,
								columns + partner * rows, rows);
		}
		fill_column(column, &input, columns, rows);
		if (fit_input(&input, dataset, column))
			*ARRAY_ADD(dataset->inputs) = input;
	}
	g_free(column);
}

static size_t count_missing(const float *column, size_t rows)
{
	size_t missing = 0;

	for (size_t r = 0; r < rows; r++)
		missing += !isfinite(column[r]);
	return missing;
}

/* Marks the rows that have every wanted event, and returns how many do. */
static size_t mark_complete(const struct dataset *dataset, const bool *wanted, const float *columns,
			    bool *complete)
{
	size_t rows = dataset->rows.n, n = 0;

	for (size_t r = 0; r < rows; r++) {
		complete[r] = true;
		for (size_t e = 0; e < dataset->sweep->events.n && complete[r]; e++)
			complete[r] = !wanted[e] || isfinite(columns[e * rows + r]);
		n += complete[r];
	}
	return n;
}

static size_t most_missed(const bool *wanted, const size_t *missing, size_t events)
{
	size_t worst = NONE;

	for (size_t e = 0; e < events; e++)
		if (wanted[e] && (worst == NONE || missing[e] > missing[worst]))
			worst = e;
	return worst;
}

/* A counter that is missing is not average. Its rows go; or, if it is missing often, it does. */
static void keep_complete_rows(struct dataset *dataset, bool *wanted)
{
	size_t rows = dataset->rows.n, events = dataset->sweep->events.n, least = rows, kept = 0;
	float *columns = value_columns(dataset->sweep, dataset);
	size_t *missing = g_new0(size_t, events + 1);
	bool *complete = g_new0(bool, rows + 1);

	for (size_t e = 0; e < events; e++) {
		missing[e] = count_missing(columns + e * rows, rows);
		wanted[e] &= missing[e] < rows;
		least = wanted[e] ? MIN(least, missing[e]) : least;
	}
	while ((double)mark_complete(dataset, wanted, columns, complete) <
	       LEAST_COMPLETE * (double)(rows - least))
		wanted[most_missed(wanted, missing, events)] = false;
	for (size_t r = 0; r < rows; r++)
		if (complete[r])
			dataset->rows.at[kept++] = dataset->rows.at[r];
	dataset->rows.n = kept;
	g_free(complete);
	g_free(missing);
	g_free(columns);
}

static void fill_matrix(struct dataset *dataset, const float *columns)
{
	size_t rows = dataset->rows.n, n = dataset->inputs.n;
	float *column = counts_new(rows);

	dataset->matrix = g_new0(float, rows *n + 1);
	for (size_t i = 0; i < n; i++) {
		const struct net_input *input = &dataset->inputs.at[i];

		if (input->event == NONE)
			continue;
		fill_column(column, input, columns, rows);
		for (size_t r = 0; r < rows; r++)
			dataset->matrix[r * n + i] = net_input_scale(input, column[r]);
	}
	g_free(column);
}

struct dataset *dataset_new(const struct sweep *sweep, enum method method, unsigned sources,
			    const struct net *like, const struct event_table *like_events)
{
	struct dataset *dataset = g_new0(struct dataset, 1);
	bool *wanted = g_new0(bool, sweep->events.n + 1);

	dataset->sweep = sweep;
	dataset->sources = sources;
	for (size_t e = 0; e < sweep->events.n; e++)
		wanted[e] = (sweep->events.at[e].source & sources) &&
			    event_may_advise(&sweep->events.at[e]);
	ARRAY_EACH(row, sweep->rows)
		if (row->method == method && !(sources & ~sources_counted(sweep, row)))
			*ARRAY_ADD(dataset->rows) = row;
	if (method == METHOD_RECORDED && sources == SOURCE_PMU)
		keep_complete_rows(dataset, wanted);
	ARRAY_EACH(row, dataset->rows)
		dataset->access_levels |= 1U << (*row)->access;
	if (dataset->rows.n)
		qsort(dataset->rows.at, dataset->rows.n, sizeof(void *), compare_rows);
	deal_folds(dataset);
	for (size_t i = 0; like && i < like->inputs.n; i++) {
		struct net_input input = like->inputs.at[i];

		input.event = event_table_find(&sweep->events, like_events->at[input.event].name);
		*ARRAY_ADD(dataset->inputs) = input;
		if (input.event != NONE)
			wanted[input.event] = false;
	}

	float *columns = value_columns(sweep, dataset);

	choose_inputs(dataset, wanted, columns);
	fill_matrix(dataset, columns);
	g_free(columns);
	g_free(wanted);
	return dataset;
}

void dataset_free(struct dataset *dataset)
{
	if (!dataset)
		return;
	ARRAY_FREE(dataset->rows);
	ARRAY_FREE(dataset->inputs);
	g_free(dataset->matrix);
	g_free(dataset->folds);
	g_free(dataset);
}
