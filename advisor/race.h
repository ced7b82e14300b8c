/* Candidates run in rounds beside a reference, in a new order each time, until each has surely won
 * or lost. */
#pragma once

#include "advisor/gain.h"
#include "advisor/recipe.h"

/* A smaller gain never wins. */
#define LEAST_GAIN 0.02

enum trial_verdict {
	TRIAL_OPEN,
	TRIAL_FASTER,
	TRIAL_SAME,
	TRIAL_SLOWER,
	TRIAL_DIFFERS,
	TRIAL_FAILED,
	TRIAL_UNAVAILABLE,
};

struct peak_memory {
	size_t bytes;
	bool at_most;
	size_t in_small_pages; /* at most */
};

/* Of one run, or of making a recipe ready. */
struct attempt {
	enum trial_verdict verdict; /* TRIAL_OPEN, unless this has settled it */
	char reason[512];	    /* for that */
	double seconds;
	struct peak_memory peak;
};

void attempt_settle(struct attempt *attempt, enum trial_verdict verdict, const char *format, ...)
	__attribute__((format(printf, 3, 4)));

/* What runs the program. Each function returns 0; -EINTR or -ETIME if the user or the budget has
 * stopped it; or another negative errno. */
struct stopwatch {
	void *context;
	/* Builds what the recipe needs; -ETIME if that would take more than `seconds`. */
	int (*prepare)(void *context, const struct recipe *recipe, double seconds,
		       struct attempt *attempt);
	int (*run)(void *context, const struct recipe *recipe, struct attempt *attempt);
	double (*seconds_left)(void *context); /* of the budget */
	double (*run_seconds)(void *context);  /* that one more run is likely to take */
	void (*progress)(void *context, const char *stage, double runs_left);
};

struct entrant {
	struct recipe recipe;
	struct attempt result; /* with the mean time and the greatest peak of its runs */
	unsigned runs;
	struct round rounds[MOST_ROUNDS];
	size_t n_rounds;
	struct gain gain;
};

struct race {
	const char *stage;
	size_t least_rounds, most_rounds;
	double chance;	   /* of a false win, at each look at one candidate */
	double worthwhile; /* a candidate that is unlikely to gain this much is stopped */
	bool exact;	   /* a sure result goes on until its range is narrow too */
	double runs_after; /* for which the budget must still have room */

	struct entrant reference;
	ARRAY(struct entrant) candidates;
};

/* Runs it until every candidate has a verdict, the reference has one, or the budget has no room for
 * a round. Returns as the stopwatch does. */
int race_run(struct race *race, const struct stopwatch *stopwatch, GRand *random);

/* Whether a run of it went wrong, or it could not be run. */
bool entrant_is_out(const struct entrant *entrant);
/* Whether it has won, or else has most likely gained something. */
bool entrant_is_promising(const struct entrant *entrant);

/* The last of a recipe that is not empty. */
const struct remedy *entrant_newest_remedy(const struct entrant *candidate);

/* Adds the runs of `more` to the mean time and peak of `sum`. */
void entrant_add_runs(struct entrant *sum, const struct attempt *more, unsigned runs);
