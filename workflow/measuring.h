/* Running or watching a program, with the counters that its model wants. */
#pragma once

#include "collector/pmu/plan.h"
#include "collector/workload/runner.h"
#include "workflow/judging.h"

struct measuring_request {
	char *const *command; /* ends in NULL; it is empty for watching */
	unsigned pid;	      /* this process, or 0 */
	/* In place of both: a command that is run apart from our streams, and how it ended. */
	const struct workload *workload;
	struct run_result *result;
	double delay, duration;
	enum access access; /* the most to use */
	bool trace;
	struct plan_options plan;
	/* Called just before sampling starts; may be NULL. */
	void (*ready)(void *context);
	void *context;
};

/* Whether there is exactly one of a program and a process. Returns 0 or -EINVAL. */
int measuring_check(const struct measuring_request *request);

/* With `needs_model`, it fails first if judging the result would. Returns 0 and sets *out,
 * or a negative errno. Either way *exit_status is as recorder_run() sets it. */
int measuring_run(const struct measuring_request *request, struct judging *judging,
		  bool needs_model, struct recording **out, int *exit_status);
