#include "kernels/support/placement.h"

#include <glib.h>
#include <stdlib.h>

#include "base/sysfs_files.h"

void cores_read(struct cores *cores, const cpu_set_t *cpus)
{
	for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
		cores->of_cpu[cpu] = cpu;
		if (!CPU_ISSET(cpu, cpus))
			continue;

		g_autofree char *list =
			sysfs_read("devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu);

		if (list && g_ascii_isdigit(*list))
			cores->of_cpu[cpu] = (int)MIN(strtol(list, NULL, 10), cpu);
	}
}

int cores_cpu_after(const struct cores *cores, const cpu_set_t *allowed, int cpu, unsigned distance)
{
	cpu_set_t left = *allowed, cores_taken;

	for (distance %= CPU_COUNT(allowed);;) {
		CPU_ZERO(&cores_taken);
		for (int step = 0; step < CPU_SETSIZE; step++) {
			int next = (cpu + step) % CPU_SETSIZE;

			if (!CPU_ISSET(next, &left) || CPU_ISSET(cores->of_cpu[next], &cores_taken))
				continue;
			if (!distance--)
				return next;
			CPU_CLR(next, &left);
			CPU_SET(cores->of_cpu[next], &cores_taken);
		}
	}
}
