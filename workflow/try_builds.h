/* The builds of `advise try`. The program and its libraries are copied after each, so that builds
 * can take turns in place without being made again. Every int result is as a stopwatch's. */
#pragma once

#include "collector/workload/snapshot.h"
#include "workflow/try_runs.h"

struct variant_build {
	char *line; /* of its last step, which tells it from others */
	struct snapshot files;
};

/* It starts zeroed but for `runs`. */
struct try_builds {
	struct try_runs *runs;
	ARRAY(char *) paths; /* of the files that a run depends on */
	struct snapshot original, plain;
	ARRAY(struct variant_build *) variants;
	const struct snapshot *present; /* what is in place; NULL if that is unknown */

	unsigned count;
	double seconds;	   /* that the plain build takes */
	bool has_original; /* it was taken before the first build */
	bool plain_made;
	bool altered;	    /* the tree is not as the plain build leaves it */
	bool flags_work;    /* a build has given another program */
	bool flags_tried;   /* one has given the same, or one that ignores them */
	bool flags_ignored; /* surely */
};

/* Keeps what there is, and then builds as the user does. `advice` tells the program's libraries; it
 * may be NULL, for a first call. */
int try_builds_begin(struct try_builds *builds, const struct advice *advice);

/* As a stopwatch's `prepare`. */
int try_builds_make(struct try_builds *builds, const struct recipe *recipe, double seconds,
		    struct attempt *attempt);
/* Puts a build that was made in place. */
int try_builds_install(struct try_builds *builds, const struct recipe *recipe);

/* Leaves the tree built as it was, whatever the budget, and frees all. */
int try_builds_end(struct try_builds *builds);
