/* A progress bar with the time left, on stderr. Off a terminal it is one line per tenth. */
#pragma once

#include <stddef.h>

struct progress {
	const char *title;
	size_t done, total;
	double started, shown;
};

struct progress progress_start(const char *title, size_t total);
/* Counts one step. The last one ends the bar's line. */
void progress_step(struct progress *progress);
