/* What the commands that measure a program share: their options, and the run. */
#pragma once

#include "cli/advising.h"
#include "collector/pmu/plan.h"

struct measuring {
	unsigned pid;
	double duration;
	enum access access;
	struct plan_options plan;
};

extern struct measuring measuring;

#define OPTIONS_MEASURING                                                                          \
	{ "pid",                                                                                   \
	  'p',                                                                                     \
	  "PID",                                                                                   \
	  "watch this running process until it ends, or until Ctrl-C",                             \
	  option_unsigned,                                                                         \
	  &measuring.pid,                                                                          \
	  1,                                                                                       \
	  .most = INT_MAX },                                                                       \
		OPTION_DOUBLE("duration", "SECONDS", measuring.duration, 0.001, 1e7,               \
			      "stop watching after so long; the program runs on"),                 \
		OPTION_ACCESS(measuring.access), OPTIONS_GROUPING(measuring.plan)

/* Whether exactly one of a program and -p was given. Returns 0 or -EINVAL. */
int measuring_check(char *const *command);

/* After advising_begin(): runs `command`, or watches -p. With `needs_model`, it fails first if no
 * model could judge the result. Returns 0 and sets *out; or a negative errno; or, once it has said
 * why the program could not be started, 126 or 127. */
int measuring_run(struct recording **out, char *const *command, bool needs_model);
