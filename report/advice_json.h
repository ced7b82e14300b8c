/* Advice for programs. docs/advice.schema.json is its schema. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "advisor/advice.h"

enum {
	REPORT_SCHEMA = 1,
};

void report_json(FILE *stream, const struct advice *advice);
/* The caller json_decref()s the result. */
json_t *finding_to_json(const struct finding *finding);

/* Reads back as much of a report as a baseline or a diff needs. `name` is for messages.
 * Returns 0 and sets *out, or a negative errno. */
int report_json_parse(struct advice **out, const char *text, size_t size, const char *name);
