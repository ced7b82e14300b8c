/* Chooses the best way of sampling that is permitted and does the program no harm. */
#pragma once

#include "collector/capture/sampler.h"

/* Steps down from options->access to the first level that works, and stores it in *access. With no
 * way at all, the sampler takes no samples and the user is told. Returns 0 or a negative errno. */
int levels_open_sampler(struct sampler **out, enum access *access,
			const struct capture_options *options, const struct sampler_target *target);
