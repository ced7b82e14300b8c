#include "collector/symbols/perf_map.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/map.h"

#define FOLDERS_MAX 64
#define NEIGHBOURS_MAX 1024 /* entries that are tried for one address */
/* In /proc/PID/stat, counted from the name. */
#define START_TIME_FIELD 20
/* A process's start and a file's date are both taken from coarse clocks. */
#define CLOCK_SLACK_SECONDS 0.02

struct perf_map_folder {
	int fd;
	dev_t device;
	ino_t inode;
};

struct entry {
	struct span span; /* its value points to the name */
	size_t position;  /* of its line's end in the file */
};

struct perf_map {
	int folder; /* or -1 */
	char *name;
	uid_t owner;
	double started; /* by the clock that dates files */
	off_t consumed;
	ARRAY(struct entry) entries;
	struct spans index; /* into `entries` */
	uint64_t longest;
	struct map sizes_when_met; /* of the file, by address */
	GStringChunk *names;
};

void perf_map_folders_clear(struct perf_map_folders *folders)
{
	ARRAY_EACH(folder, folders->all)
		close(folder->fd);
	ARRAY_FREE(folders->all);
}

static int hold_folder(struct perf_map_folders *folders, const char *path)
{
	struct stat status;
	int fd;

	if (stat(path, &status))
		return -1;
	ARRAY_EACH(folder, folders->all)
		if (folder->device == status.st_dev && folder->inode == status.st_ino)
			return folder->fd;
	fd = folders->all.n < FOLDERS_MAX ? open(path, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
	if (fd >= 0)
		*ARRAY_ADD(folders->all) =
			(struct perf_map_folder){ fd, status.st_dev, status.st_ino };
	return fd;
}

/* "" if the process is gone. */
static char *read_proc(pid_t pid, const char *name)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/%s", pid, name);
	char *text;

	return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* The last number on a line of /proc/PID/status. */
static long last_number(char *status, const char *label, long otherwise)
{
	char *at = strstr(status, label);
	long number = otherwise;

	if (at)
		for (at += strlen(label); *at == '\t';)
			number = strtol(at + 1, &at, 10);
	return number;
}

static double seconds_of(struct timespec time)
{
	return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double start_time(pid_t pid)
{
	g_autofree char *text = read_proc(pid, "stat");
	const char *field = strrchr(text, ')');
	struct timespec now, since_boot;

	for (int i = 0; field && i < START_TIME_FIELD; i++)
		field = strchr(field + 1, ' ');
	clock_gettime(CLOCK_REALTIME, &now);
	clock_gettime(CLOCK_BOOTTIME, &since_boot);
	if (!field)
		return seconds_of(now);
	return seconds_of(now) - seconds_of(since_boot) +
	       strtod(field, NULL) / (double)sysconf(_SC_CLK_TCK);
}

struct perf_map *perf_map_new(struct perf_map_folders *folders, pid_t pid)
{
	g_autofree char *folder = g_strdup_printf("/proc/%d/root/tmp", pid);
	g_autofree char *status = read_proc(pid, "status");
	struct perf_map *map = g_new0(struct perf_map, 1);

	map->folder = hold_folder(folders, folder);
	/* Its last id is the one that it knows itself by, and its last user the one for files. */
	map->name = g_strdup_printf("perf-%ld.map", last_number(status, "\nNSpid:", pid));
	map->owner = last_number(status, "\nUid:", geteuid());
	map->started = start_time(pid);
	map->names = g_string_chunk_new(4096);
	return map;
}

void perf_map_free(struct perf_map *map)
{
	if (!map)
		return;
	g_free(map->name);
	ARRAY_FREE(map->entries);
	spans_clear(&map->index);
	map_clear(&map->sizes_when_met);
	g_string_chunk_free(map->names);
	g_free(map);
}

static FILE *open_if_changed(struct perf_map *map)
{
	struct stat status;
	int fd;

	if (fstatat(map->folder, map->name, &status, AT_SYMLINK_NOFOLLOW) ||
	    !S_ISREG(status.st_mode) || status.st_size == map->consumed ||
	    (status.st_uid && status.st_uid != map->owner) ||
	    seconds_of(status.st_mtim) < map->started - CLOCK_SLACK_SECONDS)
		return NULL;
	if (status.st_size < map->consumed) /* it was written anew */
		map->consumed = 0;
	fd = openat(map->folder, map->name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
	return fd < 0 ? NULL : fdopen(fd, "r");
}

static void add_entry(struct perf_map *map, char *line)
{
	char *rest;
	uint64_t start = strtoull(line, &rest, 16), size = strtoull(rest, &rest, 16);

	if (*rest != ' ')
		return;
	spans_add(&map->index, start, start + size, map->entries.n);
	*ARRAY_ADD(map->entries) = (struct entry){ { start, start + size,
						     (uintptr_t)g_string_chunk_insert_const(
							     map->names, g_strstrip(rest)) },
						   map->consumed };
	map->longest = MAX(map->longest, size);
}

bool perf_map_update(struct perf_map *map)
{
	FILE *file = open_if_changed(map);
	char *line = NULL;
	size_t room = 0;
	ssize_t length;

	if (!file)
		return map->entries.n;
	/* A line without its end is still being written. */
	if (!fseeko(file, map->consumed, SEEK_SET))
		while ((length = getline(&line, &room, file)) > 0 && line[length - 1] == '\n') {
			map->consumed += length;
			add_entry(map, line);
		}
	free(line);
	fclose(file);
	return map->entries.n;
}

void perf_map_meet(struct perf_map *map, uint64_t address)
{
	struct stat status;

	if (map_get(&map->sizes_when_met, address) == NONE)
		map_put(&map->sizes_when_met, address,
			fstatat(map->folder, map->name, &status, 0) ? 0 : status.st_size);
}

/* Of entries around the address, the last that was written when it was met; else the first. */
static const struct span *find_entry(struct perf_map *map, uint64_t address)
{
	size_t met = map_get(&map->sizes_when_met, address), before = NONE, after = NONE;
	size_t end = spans_count_up_to(&map->index, address);

	for (size_t i = end; i > 0 && end - i < NEIGHBOURS_MAX; i--) {
		const struct span *span = &map->index.all.at[i - 1];

		if (address - span->start >= map->longest)
			break;
		if (address >= span->end)
			continue;
		if (map->entries.at[span->value].position > met)
			after = MIN(after, span->value);
		else if (before == NONE || span->value > before)
			before = span->value;
	}
	if (before == NONE && after == NONE)
		return NULL;
	return &map->entries.at[before != NONE ? before : after].span;
}

const struct span *perf_map_find(struct perf_map *map, uint64_t address)
{
	if (!find_entry(map, address))
		perf_map_update(map);
	return find_entry(map, address);
}
