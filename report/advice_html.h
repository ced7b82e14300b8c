#pragma once

#include <stdio.h>

#include "advisor/advice.h"

/* Writes one self-contained page. `recording` is the one that was judged, or NULL for merged
 * ones, which get no flame graph or timeline. Returns 0 or a negative errno. */
int report_html(FILE *out, const struct advice *advice, const struct recording *recording);
