/* How well one column of values follows a pathology. `values` and `labels` have an element per
 * point; missing values and LABEL_UNKNOWN are left out. */
#pragma once

#include "trainer/rank_points.h"

/* What a value usually is without the fault, and with it. */
struct levels {
	float absent, present;
};

/* Where a value lies from one level (0) to the other (1). It stops at both, so that neither a
 * change of unit nor one huge value matters. NaN stays NaN. */
static inline float level_position(struct levels levels, float value)
{
	float span = levels.present - levels.absent;
	float position = (value - levels.absent) * (span != 0 ? 1 / span : 0);

	return position < 0 ? 0 : position > 1 ? 1 : position;
}

struct score {
	float value;	 /* the correlation of position and label, from 0 to 1 */
	float low, high; /* its 95% interval; NaN with fewer than two faulty families */
	unsigned faulty; /* families with the fault on which it was measured */
};

struct score score_values(const struct points *points, const float *values, const uint8_t *labels,
			  struct levels levels);

/* The chance that values unrelated to the fault put its families this far out among the others,
 * on either side. */
double score_p_value(const struct points *points, const float *values, const uint8_t *labels,
		     struct levels levels);
