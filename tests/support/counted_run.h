/* For tests that record a program with counters. */
#pragma once

#include "collector/capture/capture.h"
#include "profile/recording.h"

#define skip_without_perf() (capture_best_access() == ACCESS_TIMER ? skip() : (void)0)

/* The function's hottest region. It aborts if there is none. */
const struct region *region_of(const struct recording *recording, const char *function);
