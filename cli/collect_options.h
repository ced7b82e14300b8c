/* The options that `collect` and `train` share. */
#pragma once

#include "cli/options.h"
#include "workflow/collect.h"

/* Appends to a struct path_list. */
int option_paths(const struct command_option *option, const char *text);

/* Rows for a table of options, which fill a struct collect_request. */
#define COLLECT_OPTIONS(request)                                                                   \
	OPTION_FLAG("quick", (request).quick, "measure one short variant of each kernel family"),  \
		OPTION_UNSIGNED("variants", "N", (request).variants, 1, 1000,                      \
				"record N variants of each kernel family (4, or 2 with a PMU)"),   \
		OPTION_TEXT("kernels", "FILE", (request).kernels,                                  \
			    "add the pathologies of this shared library"),                         \
		{ "workloads",	0,                                                                 \
		  "FILE",	"also record the before-and-after commands of FILE (repeatable)",  \
		  option_paths, .target = &(request).workloads },                                  \
		OPTION_TEXT("only", "PATHOLOGY", (request).only, "measure this pathology alone"),  \
		OPTION_FLAG("again", (request).again,                                              \
			    "record anew, and replace each result once that is done"),             \
		OPTION_FLAG("uncore", (request).uncore,                                            \
			    "also sweep socket-wide events, for `advise rank`"),                   \
		OPTIONS_GROUPING((request).plan), OPTION_SOURCES((request).sources),               \
		OPTION_ACCESS((request).access)
