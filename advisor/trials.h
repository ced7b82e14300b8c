/* What `advise try` has found. */
#pragma once

#include "advisor/race.h"

enum trials_stop {
	TRIALS_FINISHED,
	TRIALS_OUT_OF_TIME,
	TRIALS_INTERRUPTED,
};

/* A recipe that was tried, and its lines for a shell. Those may be NULL. */
struct trial {
	struct entrant entrant;
	char *build_line, *run_line;
};

/* All that `advise try` reports. A zeroed one is empty. */
struct trials {
	struct remedies remedies;    /* the recipes point into these */
	ARRAY(struct trial) singles; /* of one remedy each; the fastest first */
	struct trial plain;
	struct trial best;     /* its recipe is empty if none has won */
	bool confirmed;	       /* the figures of `best` are from runs after its choice */
	struct attempt beside; /* then, the plain program in those same rounds */
	bool fell_short;       /* the choice did not win when it was measured again */
	enum trials_stop stop;

	unsigned runs, builds;
	double seconds;
	bool output_compared;
	ARRAY(char *) notes;
};

/* NULL if it was not tried. */
struct trial *trials_find(const struct trials *trials, const struct remedy *remedy);

/* Every run took so long to store its output, which the user may throw away. */
void trials_allow_for_storing(struct trials *trials, double seconds);

/* Without a winner, the greatest speed-up that the noise may have hidden; otherwise 1. */
double trials_hidden_speedup(const struct trials *trials);

/* Puts the singles in their order. */
void trials_sort(struct trials *trials);

void trials_clear(struct trials *trials);
