/* The options that `collect` and `train` share. */
#pragma once

#include "cli/options.h"
#include "workflow/collect.h"

/* Rows for a table of options, which fill a struct collect_request. */
#define COLLECT_OPTIONS(request)                                                                   \
	OPTION_FLAG("quick", (request).quick, "measure one short variant of each kernel family"),  \
		OPTION_UNSIGNED("variants", "N", (request).variants, 1, 1000,                      \
				"record N variants of each kernel family (4)"),                    \
		OPTION_TEXT("kernels", "FILE", (request).kernels,                                  \
			    "add the pathologies of this shared library"),                         \
		OPTION_TEXT("only", "PATHOLOGY", (request).only,                                   \
			    "measure this pathology's kernels alone"),                             \
		OPTION_FLAG("again", (request).again,                                              \
			    "record the kernels anew, and replace each once that is done"),        \
		OPTION_FLAG("uncore", (request).uncore,                                            \
			    "also sweep socket-wide events, for `advise rank`"),                   \
		OPTIONS_GROUPING((request).plan), OPTION_SOURCES((request).sources),               \
		OPTION_ACCESS((request).access)
