/* The names that a JIT compiler writes to /tmp/perf-PID.map. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "collector/symbols/spans.h"

struct perf_map;

/* The /tmp folders of processes, each held open once: a container's is gone with its last process,
 * and Java writes its map at exit. A zeroed one is empty. */
struct perf_map_folders {
	ARRAY(struct perf_map_folder) all;
};

void perf_map_folders_clear(struct perf_map_folders *folders);

/* Call it while the process lives. The file need not exist yet. `folders` must outlive the map. */
struct perf_map *perf_map_new(struct perf_map_folders *folders, pid_t pid);
/* Accepts NULL. */
void perf_map_free(struct perf_map *map);

/* Reads what was written since the last time. Returns whether the map has any entry. A file that an
 * earlier process with the same id left behind, or that another user owns, is not read. */
bool perf_map_update(struct perf_map *map);
/* A sample has this address now. A JIT reuses the memory of code that it has dropped. */
void perf_map_meet(struct perf_map *map, uint64_t address);
/* The entry that held `address` when it was first met, or else the newest; or NULL. It is valid
 * until the next call, and its text as long as the map. A miss updates. */
const struct span *perf_map_find(struct perf_map *map, uint64_t address);
