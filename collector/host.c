#include "collector/host.h"

#include <errno.h>
#include <glib.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/error.h"
#include "collector/pmu/sysfs.h"

enum {
	CACHES = 4, /* two at the first level, and two more */
};

static char *cache_attribute(int number, unsigned index, const char *name)
{
	char *text = sysfs_read("devices/system/cpu/cpu%d/cache/index%u/%s", number, index, name);

	return text ? text : g_strdup("");
}

static unsigned cache_number(int number, unsigned index, const char *name)
{
	g_autofree char *text = cache_attribute(number, index, name);

	return (unsigned)g_ascii_strtoull(text, NULL, 10);
}

/* The level of a cache that holds data, or 0. */
static unsigned data_cache_level(int number, unsigned index)
{
	g_autofree char *type = cache_attribute(number, index, "type");

	return type[0] && type[0] != 'I' ? cache_number(number, index, "level") : 0;
}

/* The CPU whose caches count. */
static int described_cpu(void)
{
	return pmu_core_count() < 2 ? MAX(sched_getcpu(), 0) : pmu_core()->first_cpu;
}

static bool is_power_of_two(unsigned number)
{
	return number && !(number & (number - 1));
}

struct cache_geometry host_l1_geometry(void)
{
	/* Many Arm VMs describe no caches; this is a Neoverse N1's. */
	struct cache_geometry geometry = { .line_bits = 6, .ways = 4, .sets = 256 };
	int number = described_cpu();
	unsigned index = 0;

	while (index < CACHES && data_cache_level(number, index) != 1)
		index++;

	unsigned line = cache_number(number, index, "coherency_line_size");
	unsigned ways = cache_number(number, index, "ways_of_associativity");
	unsigned sets = cache_number(number, index, "number_of_sets");

	if (is_power_of_two(line) && line >= 16 && line <= 256)
		geometry.line_bits = (unsigned)__builtin_ctz(line);
	if (ways && is_power_of_two(sets) && sets <= MOST_CACHE_SETS) {
		geometry.ways = ways;
		geometry.sets = sets;
	}
	return geometry;
}

static void read_caches(struct cpu *cpu, int number)
{
	uint64_t *levels[] = { &cpu->l1_bytes, &cpu->l2_bytes, &cpu->l3_bytes };

	/* Many Arm VMs describe no caches; these are a Neoverse N1's. */
	cpu->l1_bytes = 64 << 10;
	cpu->l2_bytes = 1 << 20;
	cpu->l3_bytes = 32 << 20;
	for (unsigned index = 0; index < CACHES; index++) {
		unsigned level = data_cache_level(number, index);
		uint64_t kibibytes = cache_number(number, index, "size");

		if (level >= 1 && level <= G_N_ELEMENTS(levels) && kibibytes)
			*levels[level - 1] = kibibytes << 10;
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
	read_caches(cpu, described_cpu());
	if (pmu_core_count() < 2)
		return;
	g_strlcat(cpu->id, "-", sizeof(cpu->id));
	g_strlcat(cpu->id, pmu_core()->name, sizeof(cpu->id));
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
