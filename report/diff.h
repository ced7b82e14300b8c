/* The formats of `advise diff`. */
#pragma once

#include <stdio.h>

#include "advisor/diff.h"

void diff_print_text(FILE *stream, const struct diff *diff);
void diff_print_json(FILE *stream, const struct diff *diff);
