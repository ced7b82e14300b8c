/* Judges the runs of `advise try`: a plain one must work, and one with a remedy must end as that
 * does. Every int result is as a stopwatch's. */
#pragma once

#include "workflow/try_runs.h"

/* Runs the plain program under the recorder. -ECHILD if it fails. */
int try_timing_record(struct try_runs *runs, struct judging *judging, struct advice **advice);
/* The first one is of the plain program, whose failure is an error. */
int try_timing_run(struct try_runs *runs, const struct recipe *recipe, struct attempt *attempt);
/* Runs a build that writes a profile. -ECHILD as for a shell line. */
int try_timing_train(struct try_runs *runs);

/* Whether a remedy that changed the output would be caught. */
bool try_timing_can_compare(const struct try_runs *runs);
