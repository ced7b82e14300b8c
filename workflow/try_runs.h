/* The runs of `advise try`: each with the same stdin, after --prepare and within the budget, and
 * with its output compared to the plain program's. Every int result is as a stopwatch's. */
#pragma once

#include "collector/workload/replay.h"
#include "workflow/try.h"
#include "workflow/try_outputs.h"

struct try_runs {
	const struct try_request *request;
	struct program program;
	char *folder; /* for all that is temporary */
	char *log;    /* of the latest shell line */
	struct try_outputs outputs;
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
};

/* Call try_runs_end() whatever it returns. */
int try_runs_begin(struct try_runs *runs, const struct try_request *request);
void try_runs_end(struct try_runs *runs);

/* Runs a shell line, for at most `seconds` and within the budget. -ECHILD if it fails or hangs,
 * with "it exited with status 2, ..." for the text. */
int try_runs_shell(struct try_runs *runs, const char *line, double seconds);

/* Runs the plain program under the recorder. -ECHILD if it fails. */
int try_runs_record(struct try_runs *runs, struct judging *judging, struct advice **advice);
/* The first one is of the plain program, whose failure is an error. */
int try_runs_time(struct try_runs *runs, const struct recipe *recipe, struct attempt *attempt);
/* Runs a build that writes a profile. -ECHILD as for a shell line. */
int try_runs_train(struct try_runs *runs);

/* Whether a remedy that changed the output would be caught. */
bool try_runs_can_compare(const struct try_runs *runs);

/* Whether it is -EINTR or -ETIME. */
bool try_was_stopped(int err);
