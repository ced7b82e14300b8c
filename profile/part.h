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

/* Returns 0 and sets *out to a new recording, with the times and counts of that part alone. Its
 * times count from the part's start. Fails with -ENOENT if the part is empty, and the message then
 * says what there is to choose from; or with -ENOTSUP if the recording cannot tell it from the
 * rest. */
int recording_part(struct recording **out, const struct recording *recording,
		   const struct part *part);
