/* A row as the net sees it, and what the net would say if one event had another value. */
#pragma once

#include "advisor/verdict.h"

struct readings {
	const struct judge *judge;
	float *values, *errors, *counted; /* per event of the net; NaN where unknown */
	float *inputs;			  /* the context, then the events */
	struct estimate *estimates;	  /* per head */
};

/* The caller clears the result. */
struct readings readings_of(const struct judge *judge, const struct row *row);
void readings_clear(struct readings *readings);

/* Whether a hardware counter that the net reads is missing. The net must then not be run. */
bool readings_lack_counter(const struct readings *readings);
/* Runs the net. */
void readings_estimate(const struct readings *readings);
/* Then lowers each head's chance by what the errors of counting could have added to it, widens its
 * range by them, and raises its log odds by what a counter with too few samples could hide. */
void readings_allow_for_errors(const struct readings *readings);

/* Fills a claim's evidence. That runs the net once for each unusual event. */
void claim_add_evidence(struct claim *claim);
