/* Reads the before-and-after commands of --workloads. docs/workloads.md has the format. */
#pragma once

#include "collector/sweep/command_pair.h"

/* Appends the workloads of the file, having checked all that can be without running them. Returns 0
 * or a negative errno; either way the caller clears *pairs. */
int workloads_file_read(struct command_pairs *pairs, const char *path);
