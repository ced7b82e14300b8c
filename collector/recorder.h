/* Runs or watches a program and turns its samples into a recording. Training uses this too. */
#pragma once

#include "collector/capture/capture.h"
#include "collector/symbols/symbols.h"
#include "profile/recording.h"

struct recorder_options {
	struct capture_options capture;
	unsigned sources;
	bool keep_arguments; /* in the recording, which otherwise has the program's name alone */
	const struct event_table *counters; /* hardware events that the model wants, or NULL */
	struct symbols *symbols;	    /* to share between recordings, or NULL */
	/* Called once sampling is set up, just before it starts; may be NULL. */
	void (*ready)(void *context);
	void *context;
};

/* Returns 0 and sets *out, or a negative errno. Either way *exit_status is the program's: -1 if it
 * has not ended, and 126 or 127 if it could not be started. */
int recorder_run(const struct recorder_options *options, struct recording **out, int *exit_status);
