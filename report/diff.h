/* The formats of `advise diff`. */
#pragma once

#include <stdio.h>

#include "advisor/diff.h"

/* Only the functions that changed most are shown, unless `verbose`. */
void diff_print_text(FILE *stream, const struct diff *diff, bool verbose);
void diff_print_json(FILE *stream, const struct diff *diff);
