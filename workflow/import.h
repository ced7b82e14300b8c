/* Installing exported models, and joining exported sweeps. */
#pragma once

#include <stdbool.h>

#include "models/arrivals.h"

struct import_request {
	char *const *files; /* ends in NULL */
	bool replace;	    /* a different model that was imported for the same CPU */
	bool no_model;
};

/* Checks every file wholly before it changes anything. Returns 0 or a negative errno; either way
 * *arrivals tells what was done, and the caller clears it. */
int import_files(const struct import_request *request, struct arrivals *arrivals);
void arrivals_clear(struct arrivals *arrivals);
