/* A recording cut down to part of its run. */
#pragma once

#include "profile/recording.h"

/* What is 0 or NULL selects everything. What is given must all hold. */
struct part {
	double from, to;      /* seconds from the start of the recording */
	int thread;	      /* its id */
	const char *process;  /* an executable's name, or a process id */
	const char *function; /* all that runs under it; parameters and scopes may be left out */
};

bool part_is_whole(const struct part *part);

/* Returns 0 and sets *out to a new recording, with the times and counts of that part alone. Fails
 * with a negative errno if the part is empty or the recording cannot tell it from the rest; the
 * message then says what there is to choose from. */
int recording_part(struct recording **out, const struct recording *recording,
		   const struct part *part);
