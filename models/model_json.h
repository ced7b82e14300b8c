/* A model as JSON, with its weights apart. */
#pragma once

#include <jansson.h>

#include "models/model.h"
#include "models/numbers.h"

/* Appends the weights to `numbers`. The caller json_decref()s the result. */
json_t *model_to_json(const struct model *model, GByteArray *numbers);

/* Checks every size, index and number. With no `numbers` the JSON is of version 1, and is migrated.
 * Returns 0 and sets *out, or -EINVAL. */
int model_from_json(struct model **out, json_t *json, struct numbers *numbers);
