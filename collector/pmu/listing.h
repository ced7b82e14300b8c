/* A list of hardware events under construction. Private to enumeration. */
#pragma once

#include "base/map.h"
#include "collector/pmu/sysfs.h"

struct listing {
	struct event_table *events;
	struct map by_encoding;
	const struct pmu_device *core; /* NULL without a PMU */
	bool uncore;
};

/* Adds the encoding and flags of `event` under "pmu:NAME", unless the encoding is there already.
 * `device` may be NULL. */
void listing_add(struct listing *listing, const struct pmu_device *device, const char *name,
		 struct event event);

/* Whether to list the events of an uncore device. Of several like boxes, only the first is. */
bool listing_wants_uncore(const struct listing *listing, const struct pmu_device *device);

/* Adds libpfm4's events. Returns whether it has a table for the core. */
bool listing_add_libpfm(struct listing *listing);
