/* Measures remedies on a program, by running it many times. */
#pragma once

#include "advisor/trials.h"
#include "workflow/judging.h"

struct text_list {
	ARRAY_FIELDS(const char *);
};

struct try_request {
	char *const *command;
	const char *build, *prepare, *check; /* shell lines, or NULL */
	struct text_list with, against;
	const char *remedy_file; /* or NULL */
	const char *only;	 /* names with commas between them, or NULL */
	bool all;
	bool ignore_failure;	/* the program's status need not be 0 */
	double budget, timeout; /* seconds; 0 for no limit */
	struct judging_request judging;

	/* An eventfd that does not block. It asks for the end, and then for no tidying up. */
	int stop_fd;
	void (*progress)(const char *stage, double seconds_left);
};

/* Returns 0, also if it was stopped, or a negative errno. *exit_status is 126 or 127 if the program
 * could not be started, and else -1. The caller clears *trials whatever it returns. */
int try_remedies(const struct try_request *request, const struct listener *listener,
		 struct trials *trials, int *exit_status);
