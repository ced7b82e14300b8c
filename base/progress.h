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

/* For work whose steps are not known ahead: shows the time so far against `seconds_left`. Off a
 * terminal it is one line every ten seconds. */
void progress_estimate(struct progress *progress, double seconds_left);
/* Takes that bar off the terminal. */
void progress_erase(const struct progress *progress);
