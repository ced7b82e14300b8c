#include "collector/workload/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "collector/workload/ending.h"

static bool copy_between(int from, int to)
{
	struct stat facts;
	ssize_t sent = 1;

	while (sent > 0)
		sent = TEMP_FAILURE_RETRY(sendfile(to, from, NULL, INT_MAX));
	return !sent && !fstat(from, &facts) && !fchmod(to, facts.st_mode & ACCESSPERMS) &&
	       !futimens(to, (struct timespec[]){ facts.st_atim, facts.st_mtim });
}

/* Copies to a new file, whose name is made of `pattern` as by mkstemp(). */
static int copy_to_new(const char *path, char *pattern)
{
	int from = open(path, O_RDONLY | O_CLOEXEC);

	if (from < 0)
		return -errno;

	int to = g_mkstemp_full(pattern, O_WRONLY | O_CLOEXEC, 0600);
	int err = to >= 0 && copy_between(from, to) ? 0 : -errno;

	close(from);
	if (to >= 0 && close(to) && !err)
		err = -errno;
	if (to >= 0 && err)
		unlink(pattern);
	return err;
}

static const struct kept_file *kept_at(const struct snapshot *snapshot, const char *path)
{
	ARRAY_EACH(file, *snapshot)
		if (!strcmp(file->path, path))
			return file;
	return NULL;
}

int snapshot_add(struct snapshot *snapshot, const char *path, const char *folder)
{
	if (!file_is_regular(path) || kept_at(snapshot, path))
		return 0;

	g_autofree char *copy = g_build_filename(folder, "copy-XXXXXX", NULL);
	int err = copy_to_new(path, copy);

	if (err)
		return error_set(err, "cannot copy %s to %s: %s; set TMPDIR to a folder with room",
				 path, folder, g_strerror(-err));
	*ARRAY_ADD(*snapshot) =
		(struct kept_file){ g_strdup(path), g_strdup(copy), output_checksum(copy) };
	return 0;
}

static int put_back(const struct kept_file *file)
{
	g_autofree char *folder = g_path_get_dirname(file->path);
	g_autofree char *fresh = g_build_filename(folder, ".advise-XXXXXX", NULL);
	int err = g_mkdir_with_parents(folder, 0777) ? -errno : copy_to_new(file->copy, fresh);

	if (!err && rename(fresh, file->path)) {
		err = -errno;
		unlink(fresh);
	}
	if (err)
		return error_set(err, "cannot put %s back: %s; build it again", file->path,
				 g_strerror(-err));
	return 0;
}

/* A script may be source, which the user has edited meanwhile. */
static bool is_script(const char *path)
{
	g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, NULL);

	return mapped && g_mapped_file_get_length(mapped) > 1 &&
	       !memcmp(g_mapped_file_get_contents(mapped), "#!", 2);
}

int snapshot_restore(const struct snapshot *snapshot, const struct snapshot *present)
{
	int err = 0;

	ARRAY_EACH(file, *snapshot) {
		const struct kept_file *known = present ? kept_at(present, file->path) : NULL;
		uint64_t there = known ? known->checksum : output_checksum(file->path);
		int failure = there == file->checksum || is_script(file->path) ? 0 : put_back(file);

		err = failure ? failure : err;
	}
	return err;
}

bool snapshot_same(const struct snapshot *a, const struct snapshot *b)
{
	ARRAY_EACH(file, *a) {
		const struct kept_file *other = kept_at(b, file->path);

		if (!other || other->checksum != file->checksum)
			return false;
	}
	return a->n == b->n;
}

bool snapshot_mentions(const struct snapshot *snapshot, const char *text)
{
	ARRAY_EACH(file, *snapshot) {
		g_autoptr(GMappedFile) mapped = g_mapped_file_new(file->copy, FALSE, NULL);
		size_t size = mapped ? g_mapped_file_get_length(mapped) : 0;

		if (size && memmem(g_mapped_file_get_contents(mapped), size, text, strlen(text)))
			return true;
	}
	return false;
}

void snapshot_clear(struct snapshot *snapshot)
{
	ARRAY_EACH(file, *snapshot) {
		unlink(file->copy);
		g_free(file->copy);
		g_free(file->path);
	}
	ARRAY_FREE(*snapshot);
}
