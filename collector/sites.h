/* The inside of a tally: for the recorder, which fills it, and for turning it into a recording. */
#pragma once

#include "base/map.h"
#include "collector/backtrace.h"
#include "collector/moments.h"
#include "collector/tally.h"

enum {
	SITE_LOOP_DEPTH = 8,
};

struct site_clue {
	size_t event;
	struct tally_clue clue; /* owns its strings */
};

/* What tells sites apart, besides their backtraces. */
struct site_kind {
	size_t process;
	bool blocked;
	enum wait_kind wait;
	const char *system_call; /* static text, or NULL */
};

struct site {
	struct site_kind kind;
	size_t depth;
	struct code_address *backtrace; /* as in struct backtrace, and so is */
	bool borrowed;
	/* The innermost frames that all its samples have. If that is not all of them, the others
	 * are those of one sample, drawn by time, so that each function still gets its due on
	 * average. */
	size_t common;
	double running, blocked, kernel, samples, variance;
	double unseen_calls;	   /* time in system calls that no sample stands for */
	double watchable, watched; /* see tally_set_watched() */
	float *counts;
	float *variances; /* NULL until one is added */
	struct site_loop {
		uint32_t below, above;
	} loops[SITE_LOOP_DEPTH];
	struct site_cause {
		struct code_address code; /* module NO_MODULE: none is known */
		bool in_caller;
		double lead; /* over all others: a running majority vote */
	} cause;
	ARRAY(struct site_clue) clues;
};

struct tally {
	const struct event_table *events; /* complete before the first site */
	ARRAY(struct site) sites;
	struct map by_backtrace;
	struct moments moments;
	size_t focus; /* the id of the moment that counts go to, or NONE */
	double began; /* the recording, on the samples' clock */
	double running, blocked;
	float *counted; /* NaN for an event that is counted all the time; NULL while all are */
};

/* Files a sample, whose `time` counts from the start of the recording, and returns its site. The
 * counts that follow are the sample's. */
size_t tally_sample(struct tally *tally, const struct site_kind *kind,
		    const struct backtrace *backtrace, const struct sample *sample, double time);

/* Gives the recording the moments, with the counts that came at no known time spread over them. */
void tally_move_moments(struct tally *tally, struct recording *recording);

void tally_clear(struct tally *tally);

/* Names the sites' code and folds them into the recording's frames, stacks and regions. The
 * recording's phases name sites on entry, and regions on return. A site's stack has its index. */
void tally_resolve(const struct tally *tally, struct symbols *symbols, struct recording *recording);
