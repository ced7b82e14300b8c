/* Samples through perf_event_open(2). No thread is stopped, signalled or traced.
 *
 * Where they are few enough, each CPU has clocks that every new thread inherits, so that it is seen
 * from its first instruction. Otherwise thread_clocks.h serves. */
#pragma once

#include "collector/capture/sampler.h"

/* Whether this user may sample at that level: 0 or perf_open()'s error. */
int perf_sampler_check(enum access access);

/* `access` is ACCESS_USER or ACCESS_KERNEL. Returns 0 or a negative errno, and sets no text. */
int perf_sampler_new(struct sampler **out, const struct sampler_target *target, enum access access);
