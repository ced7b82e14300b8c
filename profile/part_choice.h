/* What the words of a struct part mean in one recording. Private to profile/. */
#pragma once

#include "profile/part.h"

struct part_choice {
	double from, to;
	bool *stacks, *threads; /* one for each of the recording's */
};

/* Returns 0, and the caller then part_choice_clear()s it; or recording_part()'s errors. */
int part_choose(struct part_choice *choice, const struct recording *recording,
		const struct part *part);
void part_choice_clear(struct part_choice *choice);

/* Gives the new recording its name, length and CPU time. Fails if it is empty. */
int part_describe(struct recording *cut, const struct recording *whole, const struct part *part);
