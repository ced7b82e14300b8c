/* Starts the processes of `advise try`: within the budget, and each run of the program with the
 * same stdin. Every int result is as a stopwatch's. */
#pragma once

#include <gsl/gsl_rstat.h>

#include "collector/workload/replay.h"
#include "workflow/try.h"
#include "workflow/try_outputs.h"

struct try_runs {
	const struct try_request *request;
	struct program program;
	char *folder; /* for all that is temporary */
	char *log;    /* of the latest shell line */
	struct try_outputs outputs;
	int memory_file; /* for the program's output, or -1 */
	struct replay input;
	double deadline;
	/* Puts the recipe's build in place before each timed run; may be NULL. */
	int (*install)(void *context, const struct recipe *recipe);
	void *context;

	unsigned count;
	int start_status;   /* 126 or 127 once the program could not be started; else -1 */
	double run_seconds; /* lately, with all that goes with a run */
	bool cut_short;	    /* the last run was */

	/* Of the plain program. */
	int status; /* once its outputs are known */
	double longest;
	size_t fresh_bytes; /* that it asks the kernel for; they are warmed before each run */

	gsl_rstat_workspace *warmings; /* the seconds that those bytes took */
};

/* One run of the program. */
struct try_run {
	const struct recipe *recipe;
	double patience;
	struct judging *judging; /* to record it, or NULL */

	int failure; /* of the run itself: a negative errno, whose words are in error_text() */
	struct run_result result;
	struct recording *recording;
};

/* Call try_runs_end() whatever it returns. */
int try_runs_begin(struct try_runs *runs, const struct try_request *request);
void try_runs_end(struct try_runs *runs);

/* Runs a shell line, for at most `seconds` and within the budget. -ECHILD if it fails or hangs,
 * with "it exited with status 2, ..." for the text. */
int try_runs_shell(struct try_runs *runs, const char *line, double seconds);

/* Runs --prepare, if there is one. */
int try_runs_prepare(struct try_runs *runs);
/* Runs the program to its end. What goes wrong with the run itself is in run->failure. */
int try_runs_start(struct try_runs *runs, struct try_run *run);
/* Sends the stdout of later runs to a file in memory, if the last run's would fit with ease. On a
 * disk's file each write costs more than elsewhere, which would pass for a gain of larger buffers.
 */
void try_runs_keep_stdout_in_memory(struct try_runs *runs);
/* About how long it took the last run to store its output, which this overwrites. */
double try_runs_storing_seconds(const struct try_runs *runs);
/* -ECHILD if --check rejects the last run. */
int try_runs_check(struct try_runs *runs);

/* Whether it is -EINTR or -ETIME. */
bool try_was_stopped(int err);
