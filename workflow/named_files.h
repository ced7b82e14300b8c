/* Which of the files that a command's arguments name are written by it. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

#include "base/array.h"

struct named_file {
	char *path;
	struct stat before; /* zeroed if it did not exist */
};

struct named_files {
	ARRAY_FIELDS(struct named_file);
};

/* Before a run: every word that may be a path, also as --out=FILE, -oFILE or in a shell's line. */
struct named_files named_files_of(char *const *command);
/* After it. */
bool named_file_was_written(const struct named_file *file);
void named_files_clear(struct named_files *files);
