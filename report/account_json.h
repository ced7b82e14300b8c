/* The account's part of the JSON report, and the shapes that findings share with it. The caller
 * json_decref()s each result. */
#pragma once

#include <jansson.h>

#include "advisor/advice.h"

/* An object of the fields from "account" to "waits". */
json_t *account_to_json(const struct advice *advice);

/* An object of function, fingerprint, module, file and line. */
json_t *place_to_json(const struct frame *place);
json_t *cost_to_json(struct cost cost);
json_t *positive_or_null(json_int_t value);
