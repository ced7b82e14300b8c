/* A model as JSON. */
#pragma once

#include <jansson.h>

#include "models/model.h"

/* The caller json_decref()s the result. */
json_t *model_to_json(const struct model *model);

/* Checks every size, index and number. Returns 0 and sets *out, or -EINVAL. */
int model_from_json(struct model **out, json_t *json);
