/* A user's shared library of kernels, checked before this process depends on it. */
#pragma once

#include "kernels/kernel.h"

struct plug_in {
	void *library;
	const struct kernel_set *const *sets;
	size_t n;
	uint32_t fingerprint; /* of its bytes */
};

/* Loads it for good. Returns 0, or a negative errno if it is missing, damaged or badly filled in.
 */
int plug_in_load(struct plug_in *plug_in, const char *path);
