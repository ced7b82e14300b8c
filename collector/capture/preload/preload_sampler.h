/* Samples a new program where perf_event_open(2) is denied, with no tracer: a small library in each
 * of its processes takes the samples, and posts them in shared memory. */
#pragma once

#include "collector/capture/sampler.h"

/* The program must be held. Returns 0 or a negative errno, and sets no text. */
int preload_sampler_new(struct sampler **out, const struct sampler_target *target);
