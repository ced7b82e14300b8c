#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

int file_load(const char *path, size_t limit, char **data, size_t *size)
{
	g_autoptr(GError) error = NULL;
	struct stat status;

	if (stat(path, &status) || access(path, R_OK))
		return error_set(-errno, "cannot read %s: %s; check the path and its permissions",
				 path, g_strerror(errno));
	if (!S_ISREG(status.st_mode))
		return error_set(-EINVAL, "cannot read %s: it is no regular file; name a file",
				 path);
	if ((size_t)status.st_size > limit)
		return error_set(-EFBIG, "cannot read %s: it is larger than the limit of %zu MiB",
				 path, limit >> 20);
	if (!g_file_get_contents(path, data, size, &error))
		return error_set(-EIO, "%s", error->message);
	return 0;
}

static int cannot_write(const char *path, int code)
{
	return error_set(-code, "cannot write %s: %s; %s", path, g_strerror(code),
			 code == ENOSPC ? "free some space" : "choose another path");
}

/* stdout or stderr if it is open on that file, as with /dev/stdout; else NULL. */
static FILE *own_stream(const struct stat *file)
{
	FILE *streams[] = { stdout, stderr };
	struct stat status;

	for (size_t i = 0; i < G_N_ELEMENTS(streams); i++)
		if (!fstat(fileno(streams[i]), &status) && status.st_dev == file->st_dev &&
		    status.st_ino == file->st_ino)
			return streams[i];
	return NULL;
}

static bool is_stream(const struct stat *file)
{
	return !S_ISREG(file->st_mode) || own_stream(file);
}

static int write_in_place(const char *path, FILE *own, const void *data, size_t size)
{
	FILE *stream = own ? own : fopen(path, "we");

	if (!stream)
		return cannot_write(path, errno);

	int code = fwrite(data, 1, size, stream) < size || fflush(stream) ? errno : 0;

	if (!own)
		fclose(stream);
	return code ? cannot_write(path, code) : 0;
}

int file_save(const char *path, const void *data, size_t size)
{
	struct stat status;
	bool exists = !stat(path, &status);

	if (exists && is_stream(&status))
		return write_in_place(path, own_stream(&status), data, size);

	g_autoptr(GError) error = NULL;
	g_autofree char *target = realpath(path, NULL);

	if (g_file_set_contents_full(target ? target : path, data, (gssize)size,
				     G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
				     exists ? (int)(status.st_mode & 0777) : 0666, &error))
		return 0;
	if (error->code == G_FILE_ERROR_NOSPC)
		return cannot_write(path, ENOSPC);
	return error_set(-EIO, "cannot write %s: %s; choose another path", path, error->message);
}

int file_check_writable(const char *path)
{
	struct stat status;

	if (!stat(path, &status)) {
		if (S_ISDIR(status.st_mode))
			return cannot_write(path, EISDIR);
		if (!own_stream(&status) && access(path, W_OK))
			return cannot_write(path, errno);
		if (is_stream(&status))
			return 0;
	} else if (!*path) {
		return error_set(-ENOENT, "the file name is empty; give one");
	}

	/* Only creating a file shows that one can be created: root passes access() in /proc. */
	g_autofree char *target = realpath(path, NULL);
	g_autofree char *trial = g_strconcat(target ? target : path, ".XXXXXX", NULL);
	int fd = g_mkstemp_full(trial, O_WRONLY | O_CLOEXEC, 0600);

	if (fd < 0)
		return cannot_write(path, errno);
	close(fd);
	unlink(trial);
	return 0;
}
