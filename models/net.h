/* The net for one set of sources: a small head per pathology over the events selected for it. */
#pragma once

#include "profile/event.h"

/* How one event's value becomes an input, and what it is in healthy code. */
struct net_input {
	size_t event;		  /* in the model's table */
	float knee, mean, spread; /* input = (asinh(value / knee) - mean) / spread */
	float healthy, healthy_low, healthy_high;
};

struct head {
	char *pathology;
	char *headline, *help; /* so that a user's own pathology travels with the model */
	bool blocks;	       /* its cost is a share of blocked time too */
	char *unchecked;       /* why it cannot be checked here, or NULL; then it has no weights */

	double slowdown;	  /* median over its kernels on this CPU */
	double precision, recall; /* on families left out of training */

	ARRAY(struct net_input) inputs; /* the best first */
	size_t hidden;			/* neurons */
	size_t members;			/* nets, one per fold, whose outputs are averaged */
	float *weights;			/* members * head_weight_count() */
	float bias, slope;		/* from the raw output to a calibrated confidence */
	float error_low, error_high;	/* held-out errors of the logarithm of the speed-up */
};

struct net {
	unsigned sources;
	unsigned access_levels; /* bit per enum access */
	ARRAY(struct head) heads;
};
