/* One variant of a kernel family: set up once, then run as often as a sweep likes. */
#pragma once

#include "kernels/support/catalogue.h"
#include "profile/sweep.h"

struct variant;

/* What the pair costs on this CPU. */
struct variant_timing {
	double slow_seconds, fast_seconds; /* wall time per unit; equal for a look-alike */
	double slowdown;
};

/* The flavour that variant `number` of a family is run in. */
const struct kernel_build *variant_build(const struct catalogue_family *family, unsigned number);

/* Draws the parameters, which depend only on the family and `number`, and runs the set-up.
 * NULL if the family cannot run on this machine. */
struct variant *variant_new(const struct catalogue_family *family, unsigned number,
			    const struct cpu *cpu);
/* Accepts NULL. */
void variant_free(struct variant *variant);

const struct kernel_params *variant_params(const struct variant *variant);

/* Runs `n` units of the slow kernel for ROLE_FAULT, and else of the fast one. */
void variant_run(struct variant *variant, enum role role, uint64_t n);

/* Warms both kernels up and times them in turns, for about `seconds` in all. */
struct variant_timing variant_time(struct variant *variant, double seconds);

/* A measurement with the names and labels of this variant, and no times or counts yet. */
struct measurement variant_measurement(const struct catalogue_family *family, unsigned number,
				       enum role role, double slowdown);
