/* From a sweep to a model. The same sweep and seed give the same model. */
#pragma once

#include "models/model.h"
#include "profile/sweep.h"

enum model_kind {
	MODEL_NET,
	MODEL_LINEAR,	    /* a baseline */
	MODEL_SINGLE_EVENT, /* a baseline */
};

/* What a head says of a finding. */
struct subject {
	const char *pathology, *headline, *help;
	bool blocks;
};

struct train_options {
	const struct subject *subjects;
	size_t n_subjects;
	const struct event_table *counters; /* as planned for one run, with their groups; or NULL */
	enum model_kind kind;
	uint64_t seed;
	const struct sweep *shipped; /* further rows, of whichever CPU; or NULL */
	const struct model *start;   /* whose nets are trained further; NULL to begin anew */
	bool quick;
};

/* Fits a net for each useful set of sources in the sweep's recorded rows. Hardware events join
 * other sources only where that lowers the error. Returns 0 and sets *out, or -ENODATA if there are
 * too few. */
int model_train(struct model **out, const struct sweep *sweep, const struct train_options *options);
