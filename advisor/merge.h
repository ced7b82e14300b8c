/* The advice on many recordings as one, in memory for the findings and the account alone. */
#pragma once

#include "advisor/advice.h"

/* A zeroed one is empty. */
struct merge {
	struct advice *advice;	  /* its shares are of the recordings so far */
	ARRAY(size_t) last_found; /* per finding, the number of the last recording that had it */
	size_t too_short;
};

/* Takes `advice` over. `name` is its recording's. */
void merge_add(struct merge *merge, struct advice *advice, const char *name);

/* Ends the merge, after one merge_add() or more; the caller frees the result. Shares and gains
 * are of the time of all recordings together, and one with too few samples is unjudged time.
 * Findings keep no regions. */
struct advice *merge_finish(struct merge *merge);
