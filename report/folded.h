/* Profiles as folded stacks, which flamegraph.pl, inferno and speedscope read. */
#pragma once

#include <stdio.h>

#include "profile/recording.h"

/* One line for each stack, from the process inwards, with its microseconds of the run. */
void report_folded(FILE *stream, const struct recording *const *recordings, size_t n);
