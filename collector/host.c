#include "collector/host.h"

#include <errno.h>
#include <glib.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/error.h"
#include "collector/pmu/sysfs.h"

static char *cache_attribute(int number, unsigned index, const char *name)
{
	char *text = sysfs_read("devices/system/cpu/cpu%d/cache/index%u/%s", number, index, name);

	return text ? text : g_strdup("");
}

static void read_caches(struct cpu *cpu, int number)
{
	uint64_t *levels[] = { &cpu->l1_bytes, &cpu->l2_bytes, &cpu->l3_bytes };

	/* Many Arm VMs describe no caches; these are a Neoverse N1's. */
	cpu->l1_bytes = 64 << 10;
	cpu->l2_bytes = 1 << 20;
	cpu->l3_bytes = 32 << 20;
	for (unsigned index = 0; index < 4; index++) {
		char *level = cache_attribute(number, index, "level"),
		     *type = cache_attribute(number, index, "type");
		char *size = cache_attribute(number, index, "size");
		uint64_t kibibytes = g_ascii_strtoull(size, NULL, 10);

		if (level[0] >= '1' && level[0] <= '3' && type[0] != 'I' && kibibytes)
			*levels[level[0] - '1'] = kibibytes << 10;
		g_free(level);
		g_free(type);
		g_free(size);
	}
}

static void read_identity(struct cpu *cpu)
{
	static const char *const id_keys[] = { "vendor_id",	  "cpu family", "model",
					       "CPU implementer", "CPU part",	NULL };
	FILE *info = fopen("/proc/cpuinfo", "re");
	struct utsname system;
	char line[256];

	uname(&system);
	g_strlcpy(cpu->id, system.machine, sizeof(cpu->id));
	while (info && fgets(line, sizeof(line), info) &&
	       !g_str_has_prefix(line, "power management") &&
	       !g_str_has_prefix(line, "CPU revision")) {
		char *value = strchr(line, ':');

		if (!value)
			continue;
		*value++ = '\0';
		g_strstrip(line);
		g_strstrip(value);
		if (!strcmp(line, "model name"))
			g_strlcpy(cpu->name, value, sizeof(cpu->name));
		if (g_strv_contains(id_keys, line)) {
			g_strlcat(cpu->id, "-", sizeof(cpu->id));
			g_strlcat(cpu->id, value, sizeof(cpu->id));
		}
	}
	if (info)
		fclose(info);
	if (!cpu->name[0])
		g_strlcpy(cpu->name, cpu->id, sizeof(cpu->name));
}

void host_cpu(struct cpu *cpu)
{
	*cpu = (struct cpu){ 0 };
	read_identity(cpu);
	if (pmu_core_count() < 2) {
		read_caches(cpu, MAX(sched_getcpu(), 0));
		return;
	}

	const struct pmu_device *core = pmu_core();

	g_strlcat(cpu->id, "-", sizeof(cpu->id));
	g_strlcat(cpu->id, core->name, sizeof(cpu->id));
	read_caches(cpu, core->first_cpu);
}

size_t host_core_types(void)
{
	return MAX(pmu_core_count(), 1);
}

const char *host_core_type_name(size_t type)
{
	size_t n;

	return pmu_core_count() > 1 ? pmu_devices(&n)[type].name : NULL;
}

int host_pin_core_type(size_t type)
{
	static cpu_set_t original;
	cpu_set_t wanted;

	if (pmu_core_count() < 2)
		return 0;
	if (!CPU_COUNT(&original) && sched_getaffinity(0, sizeof(original), &original))
		return error_set(-errno, "cannot read the CPU affinity: %s", g_strerror(errno));
	wanted = original;
	if (type != HOST_ANY_CORE)
		CPU_AND(&wanted, &original, &pmu_device_find(host_core_type_name(type))->cpus);
	if (sched_setaffinity(0, sizeof(wanted), &wanted))
		return error_set(-ENODEV, "no core of that type is available to this process; "
					  "widen its affinity or cpuset");
	return 0;
}

unsigned host_cpu_count(void)
{
	cpu_set_t allowed;

	return sched_getaffinity(0, sizeof(allowed), &allowed) ? g_get_num_processors()
							       : (unsigned)CPU_COUNT(&allowed);
}
