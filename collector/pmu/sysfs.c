#include "collector/pmu/sysfs.h"

#include <stdlib.h>
#include <string.h>

#define DEVICES "bus/event_source/devices"

static ARRAY(struct pmu_device) devices;
static bool devices_read;

static int compare_names(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

static char **list_folder(const char *relative)
{
	char *path = sysfs_path(relative);
	GDir *folder = g_dir_open(path, 0, NULL);
	GPtrArray *names = g_ptr_array_new();

	for (const char *name; folder && (name = g_dir_read_name(folder));)
		g_ptr_array_add(names, g_strdup(name));
	g_ptr_array_sort(names, compare_names);
	g_ptr_array_add(names, NULL);
	if (folder)
		g_dir_close(folder);
	g_free(path);
	return (char **)g_ptr_array_free(names, FALSE);
}

static bool read_cpus(struct pmu_device *device, const char *file)
{
	char *text = sysfs_read(DEVICES "/%s/%s", device->name, file);

	if (!text)
		return false;
	device->first_cpu = (int)MIN(g_ascii_strtoull(text, NULL, 10), CPU_SETSIZE);
	sysfs_add_cpus(&device->cpus, text);
	g_free(text);
	return true;
}

static uint64_t cpu_speed(int cpu)
{
	char *text = sysfs_read("devices/system/cpu/cpu%d/cpufreq/cpuinfo_max_freq", cpu);
	char *capacity = sysfs_read("devices/system/cpu/cpu%d/cpu_capacity", cpu);
	uint64_t speed = (capacity ? g_ascii_strtoull(capacity, NULL, 10) << 32 : 0) +
			 (text ? g_ascii_strtoull(text, NULL, 10) : 0);

	g_free(capacity);
	g_free(text);
	return speed;
}

static void read_special_events(struct pmu_device *device)
{
	static const char *const names[PMU_SPECIALS] = { "slots", "mem-loads", "mem-stores",
							 "mem-loads-aux" };

	for (size_t i = 0; i < PMU_SPECIALS; i++) {
		struct event event = { 0 };

		if (pmu_device_encode_named(device, names[i], &event))
			device->special[i] = event.config;
	}
}

static void add_device(const char *name)
{
	char *type = sysfs_read(DEVICES "/%s/type", name);

	if (!type)
		return;

	struct pmu_device *device = ARRAY_ADD(devices);

	device->name = g_strdup(name);
	device->type = (uint32_t)g_ascii_strtoull(type, NULL, 10);
	if (read_cpus(device, "cpumask"))
		device->kind = PMU_UNCORE;
	else if (read_cpus(device, "cpus") || !strcmp(name, "cpu"))
		device->kind = PMU_CORE;
	if (device->kind == PMU_CORE) {
		device->speed = cpu_speed(device->first_cpu);
		read_special_events(device);
	}
	g_free(type);
}

static int compare_devices(const void *a, const void *b)
{
	const struct pmu_device *left = a, *right = b;

	if ((left->kind == PMU_CORE) != (right->kind == PMU_CORE))
		return left->kind == PMU_CORE ? -1 : 1;
	if (left->speed != right->speed)
		return left->speed > right->speed ? -1 : 1;
	if (left->kind == PMU_CORE && left->first_cpu != right->first_cpu)
		return left->first_cpu - right->first_cpu;
	return strcmp(left->name, right->name);
}

const struct pmu_device *pmu_devices(size_t *n)
{
	if (!devices_read) {
		char **names = list_folder(DEVICES);

		for (char **name = names; *name; name++)
			add_device(*name);
		g_strfreev(names);
		if (devices.n)
			qsort(devices.at, devices.n, sizeof(*devices.at), compare_devices);
		devices_read = true;
	}
	*n = devices.n;
	return devices.at;
}

void pmu_devices_forget(void)
{
	ARRAY_EACH(device, devices)
		g_free(device->name);
	ARRAY_FREE(devices);
	devices_read = false;
}

const struct pmu_device *pmu_device_find(const char *name)
{
	size_t n;
	const struct pmu_device *all = pmu_devices(&n);

	for (size_t i = 0; name && i < n; i++)
		if (!strcmp(all[i].name, name))
			return &all[i];
	return NULL;
}

size_t pmu_core_count(void)
{
	size_t n, cores = 0;
	const struct pmu_device *all = pmu_devices(&n);

	while (cores < n && all[cores].kind == PMU_CORE)
		cores++;
	return cores;
}

const struct pmu_device *pmu_core(void)
{
	size_t cores = pmu_core_count();
	cpu_set_t allowed, shared;

	if (cores > 1 && !sched_getaffinity(0, sizeof(allowed), &allowed))
		for (size_t i = 0; i < cores; i++) {
			CPU_AND(&shared, &allowed, &devices.at[i].cpus);
			if (CPU_COUNT(&shared))
				return &devices.at[i];
		}
	return cores ? devices.at : NULL;
}

char **pmu_device_events(const struct pmu_device *device)
{
	char *relative = g_strdup_printf(DEVICES "/%s/events", device->name);
	char **names = list_folder(relative), **kept = names;

	for (char **name = names; *name; name++)
		if (strchr(*name, '.')) /* NAME.scale, NAME.unit and the like */
			g_free(*name);
		else
			*kept++ = *name;
	*kept = NULL;
	g_free(relative);
	return names;
}

static uint64_t *config_named(struct event *event, const char *name)
{
	return !strcmp(name, "config")	  ? &event->config
	       : !strcmp(name, "config1") ? &event->config1
	       : !strcmp(name, "config2") ? &event->config2
					  : NULL;
}

/* Spreads `value` over the bits that a format such as "config:0-7,32-35" names. */
static bool deposit(char *format, uint64_t value, struct event *event)
{
	char *colon = strchr(format, ':');

	if (!colon)
		return false;
	*colon = '\0';

	uint64_t *config = config_named(event, format), low, high;
	const char *list = colon + 1;

	while (config && sysfs_next_range(&list, &low, &high))
		for (uint64_t bit = low; bit <= high && bit < 64; bit++, value >>= 1)
			*config |= (value & 1) << bit;
	return !value;
}

static bool encode_term(const struct pmu_device *device, char *term, struct event *event)
{
	char *equals = strchr(term, '='), *end;
	uint64_t value = 1;

	if (equals) {
		*equals = '\0';
		value = g_ascii_strtoull(equals + 1, &end, equals[1] && equals[2] == 'x' ? 16 : 10);
		if (*end || end == equals + 1)
			return false;
	}

	uint64_t *whole = config_named(event, term);

	if (whole) {
		*whole |= value;
		return true;
	}

	char *format = sysfs_read(DEVICES "/%s/format/%s", device->name, term);
	bool fits = format && deposit(format, value, event);

	g_free(format);
	return fits;
}

bool pmu_device_encode(const struct pmu_device *device, const char *terms, struct event *event)
{
	char **each = g_strsplit(terms, ",", -1);
	bool valid = *each;

	for (char **term = each; valid && *term; term++)
		valid = encode_term(device, g_strstrip(*term), event);
	g_strfreev(each);
	return valid;
}

bool pmu_device_encode_named(const struct pmu_device *device, const char *name, struct event *event)
{
	char *terms = sysfs_read(DEVICES "/%s/events/%s", device->name, name);
	bool valid = terms && pmu_device_encode(device, terms, event);

	g_free(terms);
	return valid;
}
