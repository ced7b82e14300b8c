/* Samples what neither perf nor the preloaded sampler can reach, if the user asks for that. Each
 * thread gets a timer on its own CPU clock, whose signal a tracer takes and swallows. A traced
 * thread wakes even for signals that it ignores, which can cut a system call short. */
#pragma once

#include "collector/capture/sampler.h"

/* Returns 0 or a negative errno. */
int trace_sampler_new(struct sampler **out, const struct sampler_target *target);
