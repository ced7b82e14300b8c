/* A sample of the catalogue, for work that has no time for every family. */
#pragma once

#include "base/array.h"
#include "kernels/support/catalogue.h"

struct roster {
	const struct catalogue_family **at;
	size_t n, room;
};

struct roster_limits {
	size_t faulty, look_alikes; /* the most families of each pathology */
	size_t healthy;		    /* the most of the healthy set */
	bool known;		    /* also every family whose operations are known */
};

/* Appends the families in an order that is shuffled, and the same every time. Larger limits give
 * a superset. */
void roster_choose(struct roster *roster, struct roster_limits limits);
