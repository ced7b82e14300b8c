/* Profiles in the format of pprof: its profile.proto, gzipped. */
#pragma once

#include <stdio.h>

#include "profile/recording.h"

/* The bytes are binary. Errors are left in the stream. */
void report_pprof(FILE *stream, const struct recording *const *recordings, size_t n);
