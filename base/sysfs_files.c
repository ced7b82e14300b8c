#include "base/sysfs_files.h"

#include <glib.h>
#include <stdlib.h>

char *sysfs_path(const char *relative)
{
	const char *root = getenv("SYSFS_PATH");

	return g_build_filename(root && *root ? root : "/sys", relative, NULL);
}

char *sysfs_read(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *relative = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	char *path = sysfs_path(relative), *text = NULL;

	if (g_file_get_contents(path, &text, NULL, NULL))
		g_strstrip(text);
	g_free(path);
	g_free(relative);
	return text;
}

bool sysfs_next_range(const char **list, uint64_t *low, uint64_t *high)
{
	char *end;

	if (!g_ascii_isdigit(**list))
		return false;
	*low = *high = g_ascii_strtoull(*list, &end, 10);
	if (*end == '-')
		*high = g_ascii_strtoull(end + 1, &end, 10);
	*list = end + (*end == ',');
	return true;
}

bool sysfs_add_cpus(cpu_set_t *cpus, const char *list)
{
	uint64_t low, high = 0;

	while (sysfs_next_range(&list, &low, &high))
		for (uint64_t cpu = low; cpu <= high && cpu < CPU_SETSIZE; cpu++)
			CPU_SET(cpu, cpus);
	return high < CPU_SETSIZE;
}
