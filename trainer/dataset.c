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

#define LARGEST_SPEEDUP 100.0

static bool list_names(const char *list, const char *name)
{
	size_t length = strlen(name);

	for (const char *at = list; at && *at; at += strcspn(at, ", "), at += strspn(at, ", "))
		if (strcspn(at, ", ") == length && !strncmp(at, name, length))
			return true;
	return false;
}

enum label measurement_label(const struct measurement *row, const char *pathology)
{
	if (row->role == ROLE_FAULT && !strcmp(row->pathology, pathology))
		return row->cost >= COSTLY     ? LABEL_PRESENT
		       : row->cost <= HARMLESS ? LABEL_ABSENT
					       : LABEL_UNKNOWN;
	return list_names(row->also, pathology) ? LABEL_UNKNOWN : LABEL_ABSENT;
}

float measurement_log_speedup(const struct measurement *row)
{
	return (float)-log(fmax(1 - row->cost, 1 / LARGEST_SPEEDUP));
}

double measurement_weight(const struct measurement *row)
{
	return row->role == ROLE_FAULT && row->cost >= COSTLY ? 0.4 : 1;
}

uint8_t *dataset_labels(const struct dataset *dataset, const char *pathology)
{
	uint8_t *labels = g_new(uint8_t, dataset->rows.n + 1);

	for (size_t r = 0; r < dataset->rows.n; r++)
		labels[r] = measurement_label(dataset->rows.at[r], pathology);
	return labels;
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

/* Families are dealt out in turn, which spreads each pathology's over the folds. */
static void deal_folds(struct dataset *dataset)
{
	size_t family = 0;

	dataset->folds = g_new(uint8_t, dataset->rows.n + 1);
	for (size_t r = 0; r < dataset->rows.n; r++) {
		const struct measurement *const *row = &dataset->rows.at[r];

		family += r && (strcmp(row[0]->family, row[-1]->family) != 0 ||
				strcmp(row[0]->pathology, row[-1]->pathology) != 0);
		dataset->folds[r] = family % FOLDS;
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
	/* Linear near zero, so that traces count for little, and logarithmic above. */
	input->knee = quantile(nonzero, n_nonzero, 0.95) / 12;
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
	float *columns = g_new(float, rows *events + 1), *values = counts_new(events);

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

		if ((event->source & sources) &&
		    !(event->flags & (EVENT_UNCORE | EVENT_NEEDS_KERNEL | EVENT_AMBIENT)) &&
		    fit_input(&input, dataset, columns + e * dataset->rows.n))
			*ARRAY_ADD(dataset->inputs) = input;
	}
}

struct dataset *dataset_new(const struct sweep *sweep, enum method method, unsigned sources,
			    const struct net *like, const struct event_table *like_events)
{
	struct dataset *dataset = g_new0(struct dataset, 1);

	dataset->sources = sources;
	ARRAY_EACH(row, sweep->rows)
		if (row->method == method && !(sources & ~sources_counted(sweep, row))) {
			*ARRAY_ADD(dataset->rows) = row;
			dataset->access_levels |= 1U << row->access;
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
	if (!like)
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
