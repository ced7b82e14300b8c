#include "cli/home.h"

#include <errno.h>
#include <glib.h>

#include "base/error.h"
#include "base/file.h"

char *home_path(const char *name)
{
	const char *chosen = g_getenv("ADVISE_HOME");

	if (chosen && *chosen)
		return g_build_filename(chosen, name, NULL);
	return g_build_filename(g_get_user_data_dir(), "pmu-advise", name, NULL);
}

char *home_model_folder(const char *origin)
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
