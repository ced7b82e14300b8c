/* Which CPU each thread of a kernel gets. Two threads of one core share its caches, so a kernel
 * that needs lines to travel must use other cores first. */
#pragma once

#include <sched.h>

struct cores {
	int of_cpu[CPU_SETSIZE]; /* the core's lowest CPU */
};

/* From each CPU's thread_siblings_list. A CPU that has none is a core of its own. */
void cores_read(struct cores *cores, const cpu_set_t *cpus);

/* The allowed CPU that comes `distance` after `cpu`, in an order that takes one CPU of every core
 * before a second one of any. `allowed` is not empty. */
int cores_cpu_after(const struct cores *cores, const cpu_set_t *allowed, int cpu,
		    unsigned distance);
