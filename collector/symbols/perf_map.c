#include "collector/symbols/perf_map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct perf_map {
	char *paths[2]; /* as the process sees it, and for after its exit */
	off_t consumed;
	struct spans entries;
	GStringChunk *names;
};

/* The last of its ids, which is the one that it knows itself by. */
static long innermost_pid(pid_t pid)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/status", pid);
	g_autofree char *status = NULL;
	char *at = NULL;
	long id = pid;

	if (g_file_get_contents(path, &status, NULL, NULL))
		at = strstr(status, "\nNSpid:");
	if (at)
		for (at += strlen("\nNSpid:"); *at == '\t';)
			id = strtol(at + 1, &at, 10);
	return id;
}

struct perf_map *perf_map_new(pid_t pid)
{
	struct perf_map *map = g_new0(struct perf_map, 1);

	map->paths[0] = g_strdup_printf("/proc/%d/root/tmp/perf-%ld.map", pid, innermost_pid(pid));
	map->paths[1] = g_strdup_printf("/tmp/perf-%d.map", pid);
	map->names = g_string_chunk_new(4096);
	return map;
}

void perf_map_free(struct perf_map *map)
{
	if (!map)
		return;
	g_free(map->paths[0]);
	g_free(map->paths[1]);
	spans_clear(&map->entries);
	g_string_chunk_free(map->names);
	g_free(map);
}

static FILE *open_if_grown(const struct perf_map *map)
{
	struct stat status;

	for (size_t i = 0; i < G_N_ELEMENTS(map->paths); i++)
		if (!stat(map->paths[i], &status) && S_ISREG(status.st_mode))
			return status.st_size > map->consumed ? fopen(map->paths[i], "re") : NULL;
	return NULL;
}

static void add_entry(struct perf_map *map, char *line)
{
	char *rest;
	uint64_t start = strtoull(line, &rest, 16), size = strtoull(rest, &rest, 16);

	if (*rest != ' ')
		return;
	spans_add(&map->entries, start, start + size,
		  (uintptr_t)g_string_chunk_insert_const(map->names, g_strstrip(rest)));
}

static void read_new_lines(struct perf_map *map)
{
	FILE *file = open_if_grown(map);
	char *line = NULL;
	size_t room = 0;
	ssize_t length;

	if (!file)
		return;
	/* A line without its end is still being written. */
	if (!fseeko(file, map->consumed, SEEK_SET))
		while ((length = getline(&line, &room, file)) > 0 && line[length - 1] == '\n') {
			map->consumed += length;
			add_entry(map, line);
		}
	free(line);
	fclose(file);
}

const struct span *perf_map_find(struct perf_map *map, uint64_t address)
{
	if (!spans_find(&map->entries, address))
		read_new_lines(map);
	return spans_find(&map->entries, address);
}
