#include "workflow/named_files.h"

#include <string.h>

#include "base/file.h"

static void add_file(struct named_files *files, const char *path)
{
	/* These would be our own streams. */
	if (!*path || g_str_has_prefix(path, "/dev/std") || g_str_has_prefix(path, "/dev/fd/") ||
	    g_str_has_prefix(path, "/proc/"))
		return;

	struct named_file *file = ARRAY_ADD(*files);

	file->path = g_strdup(path);
	if (stat(path, &file->before))
		file->before = (struct stat){ 0 };
}

struct named_files named_files_of(char *const *command)
{
	struct named_files files = { 0 };

	for (command++; *command; command++) {
		g_auto(GStrv) words = g_strsplit_set(*command, " \t\n=<>|&;,()'\"", -1);
		const char *value = strchr(*command, '=');

		add_file(&files, *command);
		if (value)
			add_file(&files, value + 1);
		for (char **word = words; *word; word++) {
			if (words[1])
				add_file(&files, *word);
			if (**word == '-' && g_ascii_isalpha((*word)[1]))
				add_file(&files, *word + strlen("-o"));
		}
	}
	return files;
}

bool named_file_was_written(const struct named_file *file)
{
	const struct stat *before = &file->before;
	struct stat now;

	return !stat(file->path, &now) && S_ISREG(now.st_mode) &&
	       (!file_same(&now, before) || now.st_size != before->st_size ||
		now.st_ctim.tv_sec != before->st_ctim.tv_sec ||
		now.st_ctim.tv_nsec != before->st_ctim.tv_nsec);
}

void named_files_clear(struct named_files *files)
{
	ARRAY_EACH(file, *files)
		g_free(file->path);
	ARRAY_FREE(*files);
}
