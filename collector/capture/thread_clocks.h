/* Samples through perf with one clock for each thread, opened when the thread is seen.
 *
 * Nothing is inherited, so to start a thread costs the same on any number of CPUs. In return, a
 * thread's first moments go unseen. The number of clocks is bounded: beyond it, those of idle
 * threads go to threads that work. */
#pragma once

#include "collector/capture/sampler.h"

/* `access` is ACCESS_USER or ACCESS_KERNEL. Returns 0 or a negative errno, and sets no text. */
int thread_clocks_new(struct sampler **out, const struct sampler_target *target,
		      enum access access);
