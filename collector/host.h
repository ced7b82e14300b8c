/* This machine's CPU. */
#pragma once

#include <stddef.h>

#include "profile/cpu.h"

/* Describes the CPU. On a hybrid one, that is the core type that the caller is pinned to, or else
 * the fastest. */
void host_cpu(struct cpu *cpu);

enum {
	MOST_CACHE_SETS = 1024,
};

struct cache_geometry {
	unsigned line_bits; /* a line has 1 << line_bits bytes: 16 to 256 */
	unsigned ways;
	unsigned sets; /* a power of two, up to MOST_CACHE_SETS */
};

/* Of the L1 data cache of that same CPU. */
struct cache_geometry host_l1_geometry(void);

/* How many CPUs the caller may run on. */
unsigned host_cpu_count(void);

/* How many core types there are: 1, unless the CPU is hybrid. Type 0 is the fastest. Each type gets
 * a sweep and a model of its own: pin to it, then call host_cpu(). */
size_t host_core_types(void);
/* The name of its PMU, as "cpu_atom"; NULL unless the CPU is hybrid. */
const char *host_core_type_name(size_t type);

#define HOST_ANY_CORE ((size_t)-1)

/* Confines the caller, and what it starts, to the cores of that type that it was allowed at first.
 * Does nothing unless the CPU is hybrid. Returns 0, or -ENODEV if there are none. */
int host_pin_core_type(size_t type);
