/* The names that a JIT compiler appends to /tmp/perf-PID.map. */
#pragma once

#include <sys/types.h>

#include "collector/symbols/spans.h"

struct perf_map;

/* Call it while the process lives. The file need not exist yet. */
struct perf_map *perf_map_new(pid_t pid);
/* Accepts NULL. */
void perf_map_free(struct perf_map *map);

/* The newest entry around `address`, or NULL. Its value points to a name, which lives as long as
 * the map. A miss reads what was appended since. */
const struct span *perf_map_find(struct perf_map *map, uint64_t address);
