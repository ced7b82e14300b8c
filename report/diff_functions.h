/* The functions' part of `advise diff`. */
#pragma once

#include <jansson.h>

#include "advisor/diff.h"

/* "parse: from 1.40 s to 0.20 s, 7.0x". The caller g_free()s it. */
char *function_change_words(const struct diff *diff, const struct function_change *change);
/* An array. The caller json_decref()s it. */
json_t *function_changes_to_json(const struct diff *diff);
