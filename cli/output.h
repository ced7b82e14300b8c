/* Where a command's result goes: a standard stream, or the file of -o. */
#pragma once

#include <stdio.h>

struct output {
	FILE *stream; /* write here */
	const char *path;
	char *buffer;
	size_t size;
};

/* With a NULL `path` the stream is `standard`, and with "-" stdout. Otherwise it checks now that
 * the file can be written, and leaves it alone until output_close(). *output must not move.
 * Returns 0 or a negative errno. */
int output_open(struct output *output, const char *path, FILE *standard);

/* Ends what output_open() began. A negative `status` leaves the file as it was. Returns `status`,
 * or a negative errno if writing failed. */
int output_close(struct output *output, int status);
