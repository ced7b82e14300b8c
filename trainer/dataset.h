/* A sweep as a matrix of scaled inputs, with labels and folds. */
#pragma once

#include "models/net.h"
#include "profile/sweep.h"

enum {
	FOLDS = 5,
};

struct dataset {
	ARRAY(const struct measurement *) rows;
	ARRAY(struct net_input) inputs; /* their events are the sweep's, or NONE if it lacks them */
	float *matrix;			/* a row of inputs after another */
	uint8_t *folds;			/* per row; a family lies in one fold */
	unsigned sources, access_levels;
};

enum label {
	LABEL_ABSENT,
	LABEL_PRESENT,
	LABEL_UNKNOWN, /* too mild to call either way, or perhaps present beside another fault */
};

/* Takes the rows of one method in which each of `sources` counted something. The inputs are all
 * events of those sources that vary and may be used for advice; or, with `like`, those of that
 * net of that model. The sweep must outlive the dataset. */
struct dataset *dataset_new(const struct sweep *sweep, enum method method, unsigned sources,
			    const struct net *like, const struct event_table *like_events);
/* Accepts NULL. */
void dataset_free(struct dataset *dataset);

static inline const float *dataset_row(const struct dataset *dataset, size_t row)
{
	return dataset->matrix + row * dataset->inputs.n;
}

enum label measurement_label(const struct measurement *row, const char *pathology);

/* The logarithm of how much faster the region is without its fault. */
float measurement_log_speedup(const struct measurement *row);

/* How much it matters that a head stays silent on this row. Where another fault is present, that
 * one's head will outbid it; in healthy code nothing will. */
double measurement_weight(const struct measurement *row);

/* One per row. The caller g_free()s them. */
uint8_t *dataset_labels(const struct dataset *dataset, const char *pathology);
