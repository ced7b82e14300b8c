#include "models/export_file.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "models/model_file.h"

int export_file_load(struct export_file *exported, const char *path)
{
	g_autoptr(GBytes) payload = NULL;
	int err = model_file_load(&exported->model, &payload, path);

	if (!err && payload)
		err = archive_unpack(&exported->archive, payload, path);
	if (!err && payload && exported->model &&
	    strcmp(exported->model->cpu.id, exported->archive.sweep.cpu.id) != 0)
		err = error_set(-EINVAL,
				"%s has a model and a sweep of different CPUs; export it again",
				path);
	if (err)
		export_file_clear(exported);
	return err;
}

int export_file_save(const struct export_file *exported, const char *path)
{
	g_autoptr(GBytes) payload = NULL;
	int err = exported->archive.units.n ? archive_pack(&exported->archive, &payload) : 0;

	return err ? err : model_file_save(path, exported->model, payload);
}

void export_file_clear(struct export_file *exported)
{
	g_clear_pointer(&exported->model, model_free);
	archive_clear(&exported->archive);
}
