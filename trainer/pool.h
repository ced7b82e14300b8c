/* One model for several CPUs, from the events that mean the same on all of them. */
#pragma once

#include "trainer/train.h"

/* How a model does on the rows of a CPU that it has not seen, over all its pathologies. */
struct transfer {
	struct cpu cpu;
	size_t present; /* rows with a costly fault */
	size_t hits;	/* of those, the ones found */
	size_t alarms;	/* findings of a fault that a row does not have */
};

/* Fits a model to the recorded `os` and `probe` counts of sweeps of different CPUs, whatever their
 * order. Returns 0 and sets *out, or a negative errno. */
int pool_train(struct model **out, const struct sweep *const *sweeps, size_t n,
	       const struct train_options *options);

/* Fits a model to all sweeps but one, of at least two, and judges that one's rows with its richest
 * net. Returns 0 or a negative errno. */
int pool_leave_out(struct transfer *transfer, const struct sweep *const *sweeps, size_t n,
		   size_t left_out, const struct train_options *options);
