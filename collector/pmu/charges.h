/* Adds up the counters' stints, and in the end charges the counts to the tally's sites. */
#pragma once

#include "collector/pmu/estimate.h"
#include "collector/pmu/soundness.h"
#include "collector/pmu/watch.h"
#include "collector/source.h"

/* What an exact sample saw. */
struct exact_place {
	struct code_address code;
	struct data_address data;
	double lead; /* over all others: a running majority vote */
};

struct charges {
	const struct source_context *context;
	const struct layout *layout;
	struct estimate
		estimate; /* its events are the layout's, and its time that of whole stints */
	struct counter_history *histories; /* per event */
	double stint_seconds[STINT_KINDS];
	ARRAY(struct charged_site {
		size_t function;
		double seconds; /* with counters or without */
	}) sites;
	struct map functions;
	ARRAY(struct exact_place) places;
	struct map place_by_key;
};

/* A clock's sample, which has seconds, or else an overflow of the counter. */
struct stint_sample {
	size_t site, counter;
	double seconds;
};

void charges_init(struct charges *charges, const struct source_context *context,
		  const struct layout *layout);
void charges_clear(struct charges *charges);

/* Every running sample of the clock, whether or not its thread has counters. */
void charges_add_time(struct charges *charges, size_t site, uint64_t function, double seconds);

/* Where to keep the place of an exact overflow, if it takes the lead at its site; else NULL. */
struct exact_place *charges_vote(struct charges *charges, size_t site, size_t counter,
				 struct code_address code);

/* A stint that has been read, with all its samples. */
void charges_add_stint(struct charges *charges, const struct watch *watch,
		       const struct stint_sample *samples, size_t n);

/* Fills the tally, and notes what could not be counted. Each group has a turn in `rotation` s. */
void charges_finish(struct charges *charges, double rotation);
