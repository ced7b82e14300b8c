#include "trainer/rank_points.h"

#include <gsl/gsl_statistics_float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "trainer/dataset.h"

static int compare_families(const struct measurement *left, const struct measurement *right)
{
	int order = strcmp(left->pathology, right->pathology);

	return order ? order : strcmp(left->family, right->family);
}

static int side_of(const struct measurement *row)
{
	return row->role == ROLE_FAULT ? (int)measurement_label(row, row->pathology) : -1;
}

static int compare_points(const void *a, const void *b)
{
	const struct measurement *left = *(const struct measurement *const *)a;
	const struct measurement *right = *(const struct measurement *const *)b;
	int order = compare_families(left, right);

	return order ? order : side_of(left) - side_of(right);
}

/* Counted rows are exact and hold every counter, so recorded ones only stand in for them. */
static void average_rows(struct points *points, size_t point, const struct event_table *events,
			 const struct measurement *const *rows, size_t n)
{
	struct mean {
		double sum;
		unsigned n;
	} *counted = g_new0(struct mean, 2 * events->n + 1), *recorded = counted + events->n;
	float *values = counts_new(events->n);

	for (size_t r = 0; r < n; r++) {
		struct mean *means = rows[r]->method == METHOD_COUNTED ? counted : recorded;

		points->at[point].cost += rows[r]->cost / (double)n;
		event_table_values(events, rows[r]->counts, rows[r]->running, values);
		for (size_t e = 0; e < events->n; e++)
			if (isfinite(values[e])) {
				means[e].sum += values[e];
				means[e].n++;
			}
	}
	for (size_t e = 0; e < events->n; e++) {
		const struct mean *mean = counted[e].n ? &counted[e] : &recorded[e];

		points->values[e * points->n + point] =
			mean->n ? (float)(mean->sum / mean->n) : NAN;
	}
	g_free(values);
	g_free(counted);
}

static void find_healthy_levels(struct points *points)
{
	uint8_t *faulty = g_new0(uint8_t, points->n + 1);

	for (size_t p = 0; p < points->n; p++)
		faulty[p] = points->at[p].row->role == ROLE_FAULT;
	points->healthy = counts_new(points->events);
	for (size_t e = 0; e < points->events; e++)
		points->healthy[e] = points_median(points, points_column(points, e), faulty, false);
	g_free(faulty);
}

void points_init(struct points *points, const struct sweep *sweep)
{
	size_t n = sweep->rows.n, *starts = g_new(size_t, n + 1);
	const struct measurement **rows = g_new(const struct measurement *, n + 1);

	*points = (struct points){ .events = sweep->events.n };
	for (size_t r = 0; r < n; r++)
		rows[r] = &sweep->rows.at[r];
	qsort(rows, n, sizeof(void *), compare_points);
	for (size_t r = 0; r < n; r++) {
		if (r && !compare_points(&rows[r - 1], &rows[r]))
			continue;
		points->families += !r || compare_families(rows[r - 1], rows[r]) != 0;
		starts[points->n] = r;
		*ARRAY_ADD(*points) = (struct point){ rows[r], points->families - 1, 0 };
	}
	starts[points->n] = n;
	points->values = g_new0(float, points->n * points->events + 1);
	for (size_t p = 0; p < points->n; p++)
		average_rows(points, p, &sweep->events, rows + starts[p],
			     starts[p + 1] - starts[p]);
	find_healthy_levels(points);
	g_free(rows);
	g_free(starts);
}

void points_clear(struct points *points)
{
	g_clear_pointer(&points->values, g_free);
	g_clear_pointer(&points->healthy, g_free);
	ARRAY_FREE(*points);
}

uint8_t *points_labels(const struct points *points, const char *pathology)
{
	uint8_t *labels = g_new(uint8_t, points->n + 1);

	for (size_t p = 0; p < points->n; p++)
		labels[p] = measurement_label(points->at[p].row, pathology);
	return labels;
}

float points_median(const struct points *points, const float *values, const uint8_t *labels,
		    uint8_t label)
{
	float *chosen = g_new(float, points->n + 1);
	size_t n = 0;

	for (size_t p = 0; p < points->n; p++)
		if (labels[p] == label && !isnan(values[p]))
			chosen[n++] = values[p];

	float median = n ? (float)gsl_stats_float_median(chosen, 1, n) : NAN;

	g_free(chosen);
	return median;
}
