/* Copies of a few files, such as a program and its libraries, that can be put back in place. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

struct kept_file {
	char *path, *copy;
	uint64_t checksum;
};

/* A zeroed one is empty. Every int result is 0 or a negative errno. */
struct snapshot {
	ARRAY_FIELDS(struct kept_file);
};

/* Adds a copy in `folder`, with the file's mode and times. Passes over what is no regular file. */
int snapshot_add(struct snapshot *snapshot, const char *path, const char *folder);

/* Replaces each file that differs from its copy, in one step, and touches no other. A script only
 * comes back if it is gone. `present` is what is known to be in place, or NULL. */
int snapshot_restore(const struct snapshot *snapshot, const struct snapshot *present);

bool snapshot_same(const struct snapshot *a, const struct snapshot *b);
/* Whether one of the copies holds that text. */
bool snapshot_mentions(const struct snapshot *snapshot, const char *text);

/* Deletes the copies, and leaves it empty. */
void snapshot_clear(struct snapshot *snapshot);
