#include "workflow/home.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"

char *home_path(const char *name)
{
	const char *chosen = g_getenv("ADVISE_HOME");

	if (chosen && *chosen)
		return g_build_filename(chosen, name, NULL);
	return g_build_filename(g_get_user_data_dir(), "pmu-advise", name, NULL);
}

static char *home_model_folder(const char *origin)
{
	g_autofree char *name = g_build_filename("models", origin, NULL);

	return home_path(name);
}

char *home_model_path(const char *origin, const char *cpu_id)
{
	g_autofree char *folder = home_model_folder(origin);
	g_autofree char *name = g_uri_escape_string(cpu_id, NULL, FALSE);

	return g_strdup_printf("%s/%s.model", folder, name);
}

static int compare_paths(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *home_list(const char *folder, const char *ending)
{
	g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
	GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
	const char *name;

	while (listing && (name = g_dir_read_name(listing)))
		if (g_str_has_suffix(name, ending))
			g_ptr_array_add(paths, g_strconcat(folder, "/", name, NULL));
	g_ptr_array_sort(paths, compare_paths);
	return paths;
}

GPtrArray *home_model_paths(const char *origin)
{
	g_autofree char *folder = home_model_folder(origin);

	return home_list(folder, ".model");
}

int home_prepare(const char *path)
{
	g_autofree char *folder = g_path_get_dirname(path);
	int err = g_mkdir_with_parents(folder, 0777) ? -errno : file_check_writable(path);

	if (err)
		return error_set(
			err,
			"cannot write in the data folder %s: %s; set ADVISE_HOME to a folder that you can write",
			folder, g_strerror(-err));
	return 0;
}
