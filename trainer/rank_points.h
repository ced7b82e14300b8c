/* A sweep as the ranking sees it. The rows of one family are not independent, so those that share
 * a role and a label are averaged into one point. */
#pragma once

#include "profile/sweep.h"

struct point {
	const struct measurement *row; /* the first of those that it stands for */
	size_t family;		       /* counts up from 0: a family's points are adjacent */
	double cost;
};

struct points {
	ARRAY_FIELDS(struct point);
	size_t families, events;
	float *values;	/* a column of `n` per event of the sweep; NaN is missing */
	float *healthy; /* per event: its median on the points that have no fault */
};

/* The sweep must outlive them. */
void points_init(struct points *points, const struct sweep *sweep);
void points_clear(struct points *points);

static inline const float *points_column(const struct points *points, size_t event)
{
	return points->values + event * points->n;
}

/* An enum label per point. The caller g_free()s them. */
uint8_t *points_labels(const struct points *points, const char *pathology);

/* The median of the values that have that label and are not missing; NaN if there are none. */
float points_median(const struct points *points, const float *values, const uint8_t *labels,
		    uint8_t label);
