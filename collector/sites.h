/* The inside of a tally: for the recorder, which fills it, and for turning it into a recording. */
#pragma once

#include "base/map.h"
#include "collector/tally.h"

enum {
	SITE_DEPTH = 32,
	SITE_LOOP_DEPTH = 8,
};

struct site_clue {
	size_t event;
	struct tally_clue clue; /* owns its strings */
};

struct site {
	size_t process;
	size_t depth;
	struct code_address *backtrace; /* the pc, then an address inside each call */
	double running, blocked, samples;
	float *counts;
	float *variances; /* NULL until one is added */
	struct site_loop {
		uint32_t below, above;
	} loops[SITE_LOOP_DEPTH];
	ARRAY(struct site_clue) clues;
};

struct tally {
	const struct event_table *events; /* complete before the first site */
	ARRAY(struct site) sites;
	struct map by_backtrace;
	float *counted; /* NULL while every event is counted all the time */
};

/* The site of that backtrace. Once there are very many, new ones lose their outer frames. */
size_t tally_site(struct tally *tally, size_t process, const struct code_address *backtrace,
		  size_t depth);

void tally_clear(struct tally *tally);

/* Names the sites' code and folds them into the recording's frames, stacks and regions. The
 * recording's phases name sites on entry, and regions on return. */
void tally_resolve(const struct tally *tally, struct symbols *symbols, struct recording *recording);
