/* What went unjudged, and so what can be ruled out. */
#pragma once

#include "advisor/verdict.h"

/* Lists the net's pathologies in advice->costs, each with the sum of its claims, and states the
 * unjudged time. */
void coverage_begin(struct advice *advice, const struct judge *judge,
		    const struct verdicts *verdicts);

/* The pathology's entry in advice->costs, which is added if need be. */
struct pathology_cost *coverage_of(struct advice *advice, const char *pathology);
void coverage_add_unjudged(struct advice *advice, const char *cause, double share);

/* Once costs and findings are complete, sorts each pathology that was not found into
 * advice->ruled_out or advice->not_checked. */
void coverage_settle(struct advice *advice);

/* Frees all that the functions above put into the advice. */
void coverage_clear(struct advice *advice);

/* Its range reaches at least up to the cost that the net learned as none. */
struct cost coverage_stated_cost(const struct pathology_cost *known);
