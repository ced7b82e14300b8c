/* A sweep as a matrix of scaled inputs, with labels and folds. */
#pragma once

#include "models/net.h"
#include "profile/sweep.h"

enum {
	FOLDS = 5,
};

struct dataset {
	const struct sweep *sweep;
	ARRAY(const struct measurement *) rows;
	ARRAY(struct net_input) inputs; /* their events are the sweep's, or NONE if it lacks them */
	float *matrix;			/* a row of inputs after another */
	uint8_t *folds;			/* per row; a lineage lies in one fold */
	unsigned sources;
	unsigned access_levels; /* of its rows */
};

enum label {
	LABEL_ABSENT,
	LABEL_PRESENT,
	LABEL_UNKNOWN, /* too mild to call either way, or perhaps present beside another fault */
};

/* Takes the rows of one method in which each of `sources` counted something. The inputs are those
 * of the net `like`, if given, and then all other events of the sources that vary and may be used
 * for advice; an event with a partner stands for their difference. No recorded row lacks a hardware
 * event that is an input. The sweep must outlive it. */
struct dataset *dataset_new(const struct sweep *sweep, enum method method, unsigned sources,
			    const struct net *like, const struct event_table *like_events);
/* Accepts NULL. */
void dataset_free(struct dataset *dataset);

static inline const float *dataset_row(const struct dataset *dataset, size_t row)
{
	return dataset->matrix + row * dataset->inputs.n;
}

enum label measurement_label(const struct measurement *row, const char *pathology);
/* Whether the row's workload names it as another fault that it may have, */
bool measurement_may_have(const struct measurement *row, const char *pathology);
/* or says nothing at all of other faults. */
bool measurement_is_silent(const struct measurement *row);

bool measurements_share_lineage(const struct measurement *a, const struct measurement *b);

bool event_may_advise(const struct event *event);
/* Copies an event into `table` with its denominators, and returns its index there. */
size_t adopt_event(struct event_table *table, const struct event_table *from, size_t index);

/* Appends copies of the recorded rows, with their counts of the events that `sum` has. */
void sweep_add_recorded(struct sweep *sum, const struct sweep *sweep);
