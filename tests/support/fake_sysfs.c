#include "tests/support/fake_sysfs.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "collector/pmu/sysfs.h"

static char *root;
static pid_t owner;

void fake_sysfs_begin(void)
{
	fake_sysfs_end();
	root = g_dir_make_tmp("advise-sysfs-XXXXXX", NULL);
	g_assert(root);
	owner = getpid();
	setenv("SYSFS_PATH", root, 1);
	pmu_devices_forget();
}

void fake_sysfs_write(const char *text, const char *path, ...)
{
	va_list arguments;

	va_start(arguments, path);
	g_autofree char *relative = g_strdup_vprintf(path, arguments);
	va_end(arguments);

	g_autofree char *full = g_build_filename(root, relative, NULL);
	g_autofree char *folder = g_path_get_dirname(full);

	if (g_mkdir_with_parents(folder, 0755) ||
	    !g_file_set_contents_full(full, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL))
		g_error("cannot write %s", full);
}

void fake_sysfs_link(const char *real, const char *path)
{
	g_autofree char *fake = g_build_filename(root, path, NULL);

	if (symlink(real, fake))
		g_error("cannot link %s", fake);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
			G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *position)
{
	return remove(path);
}

void fake_sysfs_end(void)
{
	if (!root || owner != getpid())
		return;
	nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
	g_clear_pointer(&root, g_free);
	unsetenv("SYSFS_PATH");
	pmu_devices_forget();
}
