#include "collector/symbols/maps.h"

#include <stdlib.h>
#include <string.h>

bool maps_trim_deleted(char *path)
{
	static const char mark[] = " (deleted)";
	bool deleted = g_str_has_suffix(path, mark);

	if (deleted)
		path[strlen(path) - strlen(mark)] = '\0';
	return deleted;
}

static void classify(struct mapping *mapping)
{
	const char *path = mapping->path;

	if (*path != '/') {
		mapping->device = *path && !g_str_has_prefix(path, "[heap") &&
				  !g_str_has_prefix(path, "[stack") &&
				  !g_str_has_prefix(path, "[anon") && strcmp(path, "[vdso]") != 0;
	} else if (strcmp(path, "/dev/zero") != 0 && !g_str_has_prefix(path, "/SYSV") &&
		   !g_str_has_prefix(path, "/anon_hugepage")) {
		mapping->device =
			(g_str_has_prefix(path, "/dev/") && !g_str_has_prefix(path, "/dev/shm/") &&
			 !g_str_has_prefix(path, "/dev/hugepages/")) ||
			g_str_has_prefix(path, "/sys/") || g_str_has_prefix(path, "/proc/") ||
			g_str_has_prefix(path, "/dmabuf:");
		mapping->file = !mapping->device;
	}
}

/* "start-end rwxp offset major:minor inode   path" */
static void parse_line(struct maps *maps, char *at)
{
	const size_t permissions = strlen(" rwxp ");
	struct mapping mapping = { .start = strtoull(at, &at, 16) };

	if (*at != '-')
		return;
	mapping.end = strtoull(at + 1, &at, 16);
	if (mapping.end <= mapping.start || strnlen(at, permissions) < permissions)
		return;
	mapping.readable = at[1] == 'r';
	mapping.writable = at[2] == 'w';
	mapping.executable = at[3] == 'x';
	mapping.file_offset = strtoull(at + permissions, &at, 16);
	at += strspn(at, " ");
	mapping.inode = strtoull(at + strcspn(at, " "), &at, 10);
	at += strspn(at, " ");
	mapping.deleted = maps_trim_deleted(at);
	mapping.path = at;
	classify(&mapping);
	*ARRAY_ADD(maps->all) = mapping;
}

void maps_parse(struct maps *maps, char *text)
{
	*maps = (struct maps){ .text = text };
	while (text)
		parse_line(maps, strsep(&text, "\n"));
}

bool maps_read(struct maps *maps, pid_t pid)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/maps", pid);
	char *text;

	if (!g_file_get_contents(path, &text, NULL, NULL))
		return false;
	maps_parse(maps, text);
	if (!maps->all.n)
		maps_clear(maps);
	return maps->all.n;
}

static int compare_address(const void *key, const void *element)
{
	const struct mapping *mapping = element;
	uint64_t address = *(const uint64_t *)key;

	return (address >= mapping->end) - (address < mapping->start);
}

struct mapping *maps_find(const struct maps *maps, uint64_t address)
{
	if (!maps->all.n)
		return NULL;
	return bsearch(&address, maps->all.at, maps->all.n, sizeof(struct mapping),
		       compare_address);
}

void maps_clear(struct maps *maps)
{
	ARRAY_FREE(maps->all);
	g_clear_pointer(&maps->text, g_free);
}
