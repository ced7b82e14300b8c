/* Where a claim points: the places that have its time, the line to quote, and the data. */
#pragma once

#include "advisor/verdict.h"

/* A place with less than this part of the hottest one's cost is not where the cost was seen. */
#define LEAST_QUOTED_PART 0.25

/* The time that a fault touches at one place. */
struct spot {
	uint64_t key;		   /* place_key() */
	const struct stack *stack; /* its heaviest, or a clue's */
	const char *runtime;
	bool system;
	double seconds;
};

struct location {
	ARRAY(struct spot) spots; /* the hottest first; none if the row has no stacks */
	struct spot quoted;
	const struct clue *data; /* or NULL */
	bool exact;		 /* the quote is a clue's own instruction */
};

struct locator;

struct locator *locator_new(const struct judge *judge, const struct account *account);
void locator_free(struct locator *locator);

/* Takes time for the row's own stacks alone. The caller frees location.spots. */
struct location locate_claim(const struct locator *locator, const struct claim *claim);

/* Whether two locations are in one piece of code: the same function, or one and another that it
 * calls. */
bool locations_adjoin(const struct locator *locator, const struct location *a,
		      const struct location *b);

/* Fills in a new finding's process, place, callee, stack and data. */
void finding_locate(struct finding *finding, const struct locator *locator,
		    const struct claim *claim, const struct location *location);
