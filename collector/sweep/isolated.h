/* Work on a kernel in a process of its own, so that its heap, threads or crash touch no other. */
#pragma once

#include "collector/sweep/variant.h"

/* Sets the variant up in a child and calls `work` there with a copy of the `size` bytes at
 * `results`, which are copied back if it ends well. Returns 0, -ENOTSUP if the family cannot run on
 * this machine, -ECHILD if it crashed or hung, or another negative errno. */
int isolated_run(const struct catalogue_family *family, unsigned number,
		 void (*work)(struct variant *variant, void *context, void *results), void *context,
		 void *results, size_t size);
