/* Samples where perf_event_open(2) is denied. Each thread gets a timer on its own CPU clock, whose
 * signal a tracer takes and swallows. It fires only on the way back to user mode, so it cuts no
 * system call short. */
#pragma once

#include "collector/capture/sampler.h"

/* Returns 0 or a negative errno. */
int timer_sampler_new(struct sampler **out, const struct sampler_target *target);
