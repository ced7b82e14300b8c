/* Which remedies are worth a trial, by the program's costs, libraries, calls and languages. */
#pragma once

#include "advisor/advice.h"
#include "advisor/remedy.h"

struct circumstances {
	const struct advice *advice; /* NULL wants every remedy that can be tried at all */
	char *const *environment;
	bool can_build;
};

/* Sets each one's standing and promise, and puts the most promising first. */
void remedies_choose(struct remedies *remedies, const struct circumstances *circumstances);

/* Names the likeliest built-in remedy in the help of the first finding that has one; and in a note
 * one that promises more, since much of the time is in calls that it speeds up. */
void advice_mention_remedy(struct advice *advice);
