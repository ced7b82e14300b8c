#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

enum {
	FIRST_READ = 4096,
	MOST_LINKS = 40, /* in a row, as in the kernel */
};

/* A file that is being read. */
struct reading {
	const char *path;
	int fd;
	char *data;
	size_t size, room;
};

bool file_same(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static int cannot_read(const char *path, int code)
{
	return error_set(-code, "cannot read %s: %s; %s", path, g_strerror(code),
			 code == ENOMEM	  ? "free some memory, or raise `ulimit -v`"
			 : code == EISDIR ? "name a file in it"
					  : "check the path and its permissions");
}

/* A stdin that is a socket, or another user's pipe, cannot be opened again by its name. */
static int open_to_read(const char *path)
{
	struct stat named, input;
	bool is_stdin =
		!strcmp(path, "-") ||
		(!stat(path, &named) && !S_ISREG(named.st_mode) && !S_ISDIR(named.st_mode) &&
		 !fstat(STDIN_FILENO, &input) && file_same(&named, &input));

	return is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
			: open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
}

/* Reads until it has `room` bytes or the file ends. */
static int read_up_to(struct reading *reading, size_t room)
{
	char *grown = g_try_realloc(reading->data, room + 1);
	ssize_t got = 1;

	if (!grown)
		return cannot_read(reading->path, ENOMEM);
	reading->data = grown;
	reading->room = room;
	while (reading->size < room && got > 0) {
		got = TEMP_FAILURE_RETRY(
			read(reading->fd, grown + reading->size, room - reading->size));
		reading->size += (size_t)MAX(got, 0);
	}
	grown[reading->size] = 0;
	return got < 0 ? cannot_read(reading->path, errno) : 0;
}

static int read_whole(struct reading *reading, size_t limit, size_t (*limit_for)(const char *start))
{
	struct stat status;
	int err = fstat(reading->fd, &status) ? cannot_read(reading->path, errno)
					      : read_up_to(reading, FIRST_READ);

	if (err)
		return err;
	if (!reading->size && !S_ISREG(status.st_mode))
		return error_set(
			-ENODATA,
			"cannot read %s: nothing came through it; check the command that feeds it",
			reading->path);
	if (limit_for)
		limit = limit_for(reading->data);

	size_t known = (size_t)status.st_size; /* 0 for a pipe */

	while (!err && reading->size == reading->room && MAX(known, reading->size) <= limit)
		err = read_up_to(
			reading,
			1 + (known >= reading->size ? known : MIN(2 * reading->size, limit)));
	if (!err && MAX(known, reading->size) > limit)
		err = error_set(-EFBIG, "cannot read %s: it is larger than the limit of %zu MiB",
				reading->path, limit >> 20);
	return err;
}

static int load(const char *path, size_t limit, size_t (*limit_for)(const char *start), char **data,
		size_t *size)
{
	struct reading reading = { path, .fd = open_to_read(path) };

	if (reading.fd < 0)
		return cannot_read(path, errno);

	int err = read_whole(&reading, limit, limit_for);

	close(reading.fd);
	if (err) {
		g_free(reading.data);
		return err;
	}
	*data = reading.data;
	*size = reading.size;
	return 0;
}

int file_load(const char *path, size_t limit, char **data, size_t *size)
{
	return load(path, limit, NULL, data, size);
}

int file_load_by_kind(const char *path, size_t (*limit_for)(const char *start), char **data,
		      size_t *size)
{
	return load(path, 0, limit_for, data, size);
}

bool file_is_regular(const char *path)
{
	return strcmp(path, "-") != 0 && g_file_test(path, G_FILE_TEST_IS_REGULAR);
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
		if (!fstat(fileno(streams[i]), &status) && file_same(&status, file))
			return streams[i];
	return NULL;
}

static bool is_stream(const struct stat *file)
{
	return !S_ISREG(file->st_mode) || own_stream(file);
}

bool file_would_replace(const char *path)
{
	struct stat status;

	return stat(path, &status) || !is_stream(&status);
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

char *file_destination(const char *path)
{
	char *at = g_strdup(path), *link;

	for (int i = 0; i < MOST_LINKS && (link = g_file_read_link(at, NULL)); i++) {
		g_autofree char *folder = g_path_get_dirname(at);

		g_free(at);
		at = g_build_filename(*link == '/' ? "/" : folder, link, NULL);
		g_free(link);
	}
	return at;
}

int file_save(const char *path, const void *data, size_t size)
{
	struct stat status;
	bool exists = !stat(path, &status);

	if (exists && is_stream(&status))
		return write_in_place(path, own_stream(&status), data, size);

	g_autoptr(GError) error = NULL;
	g_autofree char *target = file_destination(path);

	if (g_file_set_contents_full(target, data, (gssize)size,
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
	g_autofree char *target = file_destination(path);
	g_autofree char *trial = g_strconcat(target, ".XXXXXX", NULL);
	int fd = g_mkstemp_full(trial, O_WRONLY | O_CLOEXEC, 0600);

	if (fd < 0)
		return cannot_write(path, errno);
	close(fd);
	unlink(trial);
	return 0;
}
