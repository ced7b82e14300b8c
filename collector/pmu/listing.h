/* A list of hardware events under construction. Private to enumeration and the search. */
#pragma once

#include "base/map.h"
#include "collector/pmu/sysfs.h"

struct listing {
	struct event_table *events;
	struct map by_encoding;
	const struct pmu_device *core; /* NULL without a PMU */
	bool uncore;
};

/* The layout of the format tells the vendors apart: Arm has no unit mask, and AMD 12-bit codes. */
enum core_kind {
	CORE_WITHOUT_MASKS,
	CORE_INTEL,
	CORE_AMD,
};

/* These are about the caller's core type, and need a PMU. */
enum core_kind listing_core_kind(void);
/* A counter without a name. */
struct event listing_core_event(uint64_t config, uint64_t config1);
bool listing_is_raw_core_event(const struct event *event);

/* One that adds to a table. The caller map_clear()s `by_encoding`. */
struct listing listing_of(struct event_table *events);

/* Adds the encoding and flags of `event` under "pmu:NAME", unless the encoding is there already.
 * `device` may be NULL. */
void listing_add(struct listing *listing, const struct pmu_device *device, const char *name,
		 struct event event);

/* Adds a core event under a name such as "r8203", or with a config1 "r12a_10001". */
void listing_add_bare(struct listing *listing, uint64_t config, uint64_t config1);

/* Whether to list the events of an uncore device. Of several like boxes, only the first is. */
bool listing_wants_uncore(const struct listing *listing, const struct pmu_device *device);

/* Adds libpfm4's events. Returns whether it has a table for the core. */
bool listing_add_libpfm(struct listing *listing);
/* Adds each event of libpfm4's table for any CPU, with each unit mask. False if there is none. */
bool listing_add_table(struct event_table *events, const char *name);

/* perf_names.c */
void listing_add_perf_names(struct listing *listing);

/* relatives.c */
bool listing_has_second_register(uint64_t config);
void listing_add_relatives(struct event_table *events);
