/* A JSON report, read back. docs/advice.schema.json is its schema. */
#pragma once

#include "advisor/advice.h"

enum {
	REPORT_SCHEMA = 1,
	REPORT_FILE_LIMIT = 16 << 20, /* bytes */
};

/* Reads as much of a report as a baseline or a diff needs. `name` is for messages.
 * Returns 0 and sets *out, or a negative errno. */
int advice_from_json(struct advice **out, const char *text, size_t size, const char *name);

/* A service's costs are shares of its CPU time, but in a report's account of the whole run. This is
 * the factor from the first to the second. */
double advice_account_scale(const struct advice *advice);
