#include "workflow/remedy_files.h"

#include <string.h>

#include "base/file.h"
#include "workflow/home.h"

#define FOLDER "remedies"
#define ENDING ".ini"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
	SIZE_LIMIT = 1 << 18,
};

/* The caller g_free()s it. */
static char *stem_of(const char *path)
{
	char *stem = g_path_get_basename(path);

	stem[strcspn(stem, ".")] = 0;
	return stem;
}

/* As under kernels/, a file is named after its pathology. */
static int read_file(struct remedies *remedies, const char *path)
{
	g_autofree char *pathology = g_strdelimit(stem_of(path), "_", '-');
	g_autofree char *text = NULL;
	size_t size;
	int err = file_load(path, SIZE_LIMIT, &text, &size);

	if (err)
		return err;

	size_t mark = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;

	return remedies_add_text(remedies, text + mark, pathology, path);
}

int remedy_files_read(struct remedies *remedies, const char *path)
{
	g_autofree char *folder = home_path(FOLDER);
	g_autoptr(GPtrArray) installed = home_list(folder, ENDING);
	int err = 0;

	for (size_t i = 0; i < installed->len && !err; i++)
		err = read_file(remedies, installed->pdata[i]);
	return err || !path ? err : read_file(remedies, path);
}

int remedy_files_install(const char *plug_in)
{
	g_autofree char *stem = stem_of(plug_in);
	g_autofree char *folder = g_path_get_dirname(plug_in);
	g_autofree char *source = g_strconcat(folder, "/", stem, ENDING, NULL);
	g_autofree char *name = g_strconcat(FOLDER "/", stem, ENDING, NULL);
	g_autofree char *target = home_path(name);
	g_autofree char *text = NULL;
	struct remedies remedies = { 0 };
	size_t size = 0;
	/* A file of workloads may have that name too. */
	int err = file_is_regular(source) ? read_file(&remedies, source) : 0;
	bool has_any = remedies.n;

	remedies_clear(&remedies);
	if (err || !has_any)
		return has_any ? err : 0;
	err = file_load(source, SIZE_LIMIT, &text, &size);
	if (!err)
		err = home_prepare(target);
	return err ? err : file_save(target, text, size);
}
