/* Whole files, read within a limit and written so that a kill or a full disk loses nothing. */
#pragma once

#include <stddef.h>

/* Reads a regular file of at most `limit` bytes. Returns 0 and sets *data, which ends in an extra
 * NUL and which the caller g_free()s; or a negative errno, -EFBIG past the limit. */
int file_load(const char *path, size_t limit, char **data, size_t *size);

/* Replaces the file, or what a link there points to, in one step. A device, a pipe and the
 * caller's own stdout or stderr are written to instead. Returns 0 or a negative errno. */
int file_save(const char *path, const void *data, size_t size);

/* Whether file_save() would be permitted. Changes nothing. Returns 0 or a negative errno. */
int file_check_writable(const char *path);
