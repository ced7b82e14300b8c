/* A recording as one SQLite file. docs/formats.md describes it. */
#pragma once

#include "profile/recording.h"

enum {
	RECORDING_FILE_VERSION = 2,
	RECORDING_FILE_LIMIT = 256 << 20, /* bytes */
};

/* Replaces the file whole or not at all. Returns 0 or a negative errno. */
int recording_save(const struct recording *recording, const char *path);

/* Reads either version, and checks every index and size. Returns 0 and sets *out, or a negative
 * errno. */
int recording_load(struct recording **out, const char *path);
/* The same for a file's bytes. `name` is for messages. */
int recording_parse(struct recording **out, const void *data, size_t size, const char *name);
