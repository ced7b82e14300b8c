/* Advice for programs. docs/advice.schema.json is its schema. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "advisor/advice_reader.h"

void report_json(FILE *stream, const struct advice *advice);
/* The caller json_decref()s the result. */
json_t *finding_to_json(const struct finding *finding);
