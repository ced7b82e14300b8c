/* Some faults come with the same other one in all their kernels, as calls in a loop keep it scalar.
 * A net would learn that they need it, and miss them where they stand alone. Counts add up, so the
 * companion's can be taken away again. */
#pragma once

#include "trainer/dataset.h"

/* `inputs` are those of a faulty row, and `companion` is a row of a fault that it may have as well.
 * Takes away `part` of as much of the companion's unusual counts as the row can hold. At least half
 * of `own_event` stays, in case the two faults look alike. */
void companion_remove(const struct dataset *dataset, float *inputs, size_t companion,
		      const char *own_event, float part);
