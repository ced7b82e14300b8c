/* A made-up counted sweep of any size, whose counts a test then shapes. */
#pragma once

#include "profile/sweep.h"

struct made_shape {
	unsigned pathologies, families; /* families of each pathology */
	unsigned variants;		/* of each family: a faulty row and a counter-case each */
	unsigned events;
	unsigned seed;
};

/* Pathology i is "p" + i, and event i is "pmu:e" + i, per second. Every count is noise from 1 to 10
 * that the rows of one role in one family share, so no event follows any fault. */
struct sweep *made_sweep(struct made_shape shape);

/* The number of the pathology that the row has, or -1. */
int made_fault(const struct measurement *row);

/* Adds every unit to `sweep`. All units must have the same events. */
struct sweep_sink made_sweep_sink(struct sweep *sweep);
