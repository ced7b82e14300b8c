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

/* As capture_add_group() and capture_read_counter(), for a sampler from perf_sampler_new(). */
int perf_sampler_add_group(struct sampler *sampler, const struct perf_event_attr *attrs, size_t n,
			   size_t *first);
int perf_sampler_read_counter(struct sampler *sampler, size_t counter, uint64_t *total,
			      double *share);
