/* Whole files, read within a limit and written so that a kill or a full disk loses nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

/* Reads a file or a pipe of at most `limit` bytes; "-" is stdin. Returns 0 and sets *data, which
 * ends in an extra NUL and which the caller g_free()s; or a negative errno, -EFBIG past the limit.
 */
int file_load(const char *path, size_t limit, char **data, size_t *size);
/* The same, with a limit that depends on how the file starts. */
int file_load_by_kind(const char *path, size_t (*limit_for)(const char *start), char **data,
		      size_t *size);

/* Only such a file can be read twice, and never keeps its reader waiting. Check a path that the
 * user did not type. */
bool file_is_regular(const char *path);
bool file_same(const struct stat *a, const struct stat *b);

/* Replaces the file, or what a link there points to, in one step. A device, a pipe and the
 * caller's own stdout or stderr are written to instead. Returns 0 or a negative errno. */
int file_save(const char *path, const void *data, size_t size);

/* Where the links at `path` lead, also if nothing is there yet. The caller g_free()s it. */
char *file_destination(const char *path);

/* Whether file_save() would put a file there, and not write to a stream. */
bool file_would_replace(const char *path);

/* Whether file_save() would be permitted. Changes nothing. Returns 0 or a negative errno. */
int file_check_writable(const char *path);
