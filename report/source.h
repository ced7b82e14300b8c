/* Source files to quote. A file that has changed since the recording is never quoted. */
#pragma once

#include "profile/recording.h"

struct source_file {
	char **lines; /* line N is lines[N - 1], without its line end; raw bytes, not yet safe */
	size_t n;
};

/* Reads the frame's file, if it has a line and the file's SHA-256 is its source_hash. Returns 0;
 * or a negative errno if there is nothing to quote. */
int source_file_load(struct source_file *source, const struct frame *frame);
/* Why a file that the user has is not quoted, given that result; or NULL. */
const char *source_file_excuse(int err, const struct frame *frame);
/* Accepts what source_file_load() left, whatever it returned. */
void source_file_clear(struct source_file *source);
