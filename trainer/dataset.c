#include "trainer/dataset.h"

#include <gsl/gsl_sort_float.h>
#include <gsl/gsl_statistics_float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"

/* Shares of a region's time. Between them, timing noise could decide the label. */
#define COSTLY 0.2
#define HARMLESS 0.06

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

static void choose_inputs(struct dataset *dataset, const struct sweep *sweep, unsigned sources,
			  const float *columns)
{
	for (size_t e = 0; e < sweep->events.n; e++) {
		const struct event *event = &sweep->events.at[e];
		struct net_input input = { .event = e };
		bool known = false;

		ARRAY_EACH(earlier, dataset->inputs)
			known |= earlier->event == e;
		if (!known && (event->source & sources) &&
		    !(event->flags & (EVENT_UNCORE | EVENT_NEEDS_KERNEL | EVENT_AMBIENT)) &&
		    fit_input(&input, dataset, columns + e * dataset->rows.n))
			*ARRAY_ADD(dataset->inputs) = input;
	}
}

struct dataset *dataset_new(const struct sweep *sweep, enum method method, unsigned sources,
			    const struct net *like, const struct event_table *like_events)
{
	struct dataset *dataset = g_new0(struct dataset, 1);
	unsigned needed = sources & SOURCE_PORTABLE ? sources & SOURCE_PORTABLE : sources;

	dataset->sweep = sweep;
	dataset->sources = sources;
	ARRAY_EACH(row, sweep->rows) {
		unsigned counted = sources_counted(sweep, row);

		if (row->method != method || (needed & ~counted))
			continue;
		*ARRAY_ADD(dataset->rows) = row;
		if (!(sources & ~counted)) {
			dataset->complete++;
			dataset->access_levels |= 1U << row->access;
		}
	}
	if (dataset->rows.n)
		qsort(dataset->rows.at, dataset->rows.n, sizeof(void *), compare_rows);
	deal_folds(dataset);

	size_t rows = dataset->rows.n;
	float *columns = value_columns(sweep, dataset);

	for (size_t i = 0; like && i < like->inputs.n; i++) {
		struct net_input input = like->inputs.at[i];

		input.event = event_table_find(&sweep->events, like_events->at[input.event].name);
		*ARRAY_ADD(dataset->inputs) = input;
	}
	choose_inputs(dataset, sweep, sources, columns);
	dataset->matrix = g_new0(float, rows * dataset->inputs.n + 1);
	for (size_t i = 0; i < dataset->inputs.n; i++) {
		const struct net_input *input = &dataset->inputs.at[i];

		for (size_t r = 0; r < rows && input->event != NONE; r++)
			dataset->matrix[r * dataset->inputs.n + i] =
				net_input_scale(input, columns[input->event * rows + r]);
	}
	g_free(columns);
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
