/* The sweep that the net learns from: each kernel is recorded just as a user's program is. */
#pragma once

#include "collector/sweep/takes.h"

/* A kernel that crashes or hangs is reported and skipped. Returns 0 or a negative errno. What was
 * stored before an error stays. */
int sweep_recorded(const struct recorded_options *options, const struct sweep_sink *sink);
