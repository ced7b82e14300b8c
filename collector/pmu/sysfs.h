/* The PMUs that the kernel describes in sysfs. */
#pragma once

#include <sched.h>

#include "base/sysfs_files.h"
#include "profile/event.h"

enum pmu_kind {
	PMU_OTHER,
	PMU_CORE,
	PMU_UNCORE,
};

/* Intel's events that others depend on, or that need special care. */
enum pmu_special {
	PMU_SLOTS,
	PMU_MEM_LOADS,
	PMU_MEM_STORES,
	PMU_MEM_LOADS_AUX,
	PMU_SPECIALS,
};

struct pmu_device {
	char *name;
	enum pmu_kind kind;
	uint32_t type;
	cpu_set_t cpus; /* that it counts on; empty for all */
	int first_cpu;
	uint64_t speed;			/* of that CPU, only to compare core types */
	uint64_t special[PMU_SPECIALS]; /* their configs; 0 for those that it lacks */
};

/* Every PMU, read once: core PMUs first, from the fastest down, then the others by name. */
const struct pmu_device *pmu_devices(size_t *n);
/* Makes the next call read them again. Earlier results become invalid. */
void pmu_devices_forget(void);
/* NULL if there is none of that name, or `name` is NULL. */
const struct pmu_device *pmu_device_find(const char *name);

/* How many core PMUs there are. More than one makes a CPU hybrid. */
size_t pmu_core_count(void);
/* That of the core type which the caller is pinned to, or else the fastest; NULL without a PMU. */
const struct pmu_device *pmu_core(void);

/* The sorted names in the device's events/ folder. The caller g_strfreev()s them. */
char **pmu_device_events(const struct pmu_device *device);

/* Sets the bits that terms such as "event=0x3c,edge" stand for in the event's configs. False if a
 * term is unknown to the device, is left for the user to fill in, or does not fit its field. */
bool pmu_device_encode(const struct pmu_device *device, const char *terms, struct event *event);
/* The same for the terms of a name from pmu_device_events(). */
bool pmu_device_encode_named(const struct pmu_device *device, const char *name,
			     struct event *event);
