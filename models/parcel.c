#include "models/parcel.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "models/model_file.h"

int parcel_load(struct parcel *parcel, const char *path)
{
	g_autoptr(GBytes) payload = NULL;
	int err = model_file_load(&parcel->model, &payload, path);

	if (!err && payload)
		err = archive_unpack(&parcel->archive, payload, path);
	if (!err && payload && parcel->model &&
	    strcmp(parcel->model->cpu.id, parcel->archive.sweep.cpu.id) != 0)
		err = error_set(-EINVAL,
				"%s has a model and a sweep of different CPUs; export it again",
				path);
	if (err)
		parcel_clear(parcel);
	return err;
}

int parcel_save(const struct parcel *parcel, const char *path)
{
	g_autoptr(GBytes) payload = NULL;
	int err = parcel->archive.units.n ? archive_pack(&parcel->archive, &payload) : 0;

	return err ? err : model_file_save(path, parcel->model, payload);
}

void parcel_clear(struct parcel *parcel)
{
	g_clear_pointer(&parcel->model, model_free);
	archive_clear(&parcel->archive);
}
