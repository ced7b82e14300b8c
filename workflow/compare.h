/* What changed between two runs, each a recording or a JSON report. */
#pragma once

#include "advisor/diff.h"
#include "workflow/judging.h"

struct compare_request {
	const char *before_path, *after_path;
	struct judging_request judging;
};

/* A zeroed one is empty. */
struct comparison {
	struct advice *before, *after;
	struct diff diff;
	enum outcome outcome; /* only findings that came are denied */
};

/* Returns 0 or a negative errno. The caller clears *result either way. */
int compare_runs(const struct compare_request *request, const struct listener *listener,
		 struct comparison *result);
void comparison_clear(struct comparison *comparison);
