/* What the commands that measure a program share: their options, and what they say about it. */
#pragma once

#include "cli/advising.h"
#include "workflow/run.h"

#define RUN_DEFAULTS                                                                               \
	{                                                                                          \
		.measuring.access = ACCESS_KERNEL, .judging = JUDGING_DEFAULTS                     \
	}

/* Into a struct measuring_request. */
#define OPTIONS_MEASURING(measuring)                                                                                                \
	{ "pid",                                                                                                                    \
	  'p',                                                                                                                      \
	  "PID",                                                                                                                    \
	  "watch this running process until it ends, or until Ctrl-C",                                                              \
	  option_unsigned,                                                                                                          \
	  &(measuring).pid,                                                                                                         \
	  1,                                                                                                                        \
	  .most = INT_MAX },                                                                                                        \
		OPTION_DOUBLE("delay", "SECONDS", (measuring).delay, 0, 1e7,                                                        \
			      "start watching after so long, to skip set-up"),                                                      \
		OPTION_DOUBLE("duration", "SECONDS", (measuring).duration, 0.001, 1e7,                                              \
			      "stop after watching for so long; the program runs on"),                                              \
		OPTION_FLAG(                                                                                                        \
			"trace", (measuring).trace,                                                                                 \
			"where perf is denied, sample -p and static programs with ptrace, which can cut their system calls short"), \
		OPTION_ACCESS((measuring).access), OPTIONS_GROUPING((measuring).plan)

/* Completes the request with the operands. From now on a write that fails does not end us, which
 * would lose the program's exit status. */
void measuring_prepare(struct measuring_request *request, char *const *command);

/* For a workflow that failed with `err`: says why the program could not be started and returns
 * 126 or 127, or else returns `err`. */
int measuring_failure(const struct measuring_request *request, int err, int exit_status);
