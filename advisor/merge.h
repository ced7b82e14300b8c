/* The advice on many recordings as one, in memory for the findings alone. */
#pragma once

#include "advisor/advice.h"

/* A zeroed one is empty. */
struct merge {
	struct advice *advice;
	ARRAY(struct merged_sums) sums; /* one per finding */
	double weight;			/* seconds, of the recordings that were judged */
	size_t unjudged;
};

/* Takes `advice` over. `name` is its recording's. */
void merge_add(struct merge *merge, struct advice *advice, const char *name);

/* Ends the merge, after one merge_add() or more; the caller frees the result. Shares and gains
 * are of the time of all recordings together. A pathology is ruled out only if every recording
 * with enough samples rules it out. Findings keep no regions. */
struct advice *merge_finish(struct merge *merge);
