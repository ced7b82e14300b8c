#include "workflow/pool.h"

#include <errno.h>

#include "base/error.h"
#include "base/file.h"
#include "models/export_file.h"
#include "models/model_file.h"
#include "models/shipped.h"
#include "workflow/collect.h"

static int load_sweep(struct current_sweep *current, const char *path,
		      const struct listener *listener)
{
	struct export_file exported = { 0 };
	int err = export_file_load(&exported, path);

	if (!err && !exported.archive.units.n)
		err = error_set(-ENODATA, "%s has no sweep; export it with --data", path);
	current_sweep_take(current, &exported.archive);
	export_file_clear(&exported);

	g_autofree char *gaps = current_sweep_gaps(current);

	if (current->lacks_recorded)
		return error_set(
			-ESTALE,
			"%s is outdated: %s; run `advise collect` on that CPU, and export it again",
			path, gaps);
	if (gaps)
		listener_warn(listener, "%s: %s, which are left out", path, gaps);
	return err;
}

static int fit(const struct pool_request *request, const struct sweep *const *sweeps,
	       struct transfer *transfers)
{
	struct subject_list subjects = { 0 };
	struct archive shipped = { 0 };
	struct model *model = NULL;
	size_t n = request->n;

	subjects_add_catalogue(&subjects);

	const struct train_options training = { subjects.at, subjects.n, .seed = 1,
						.shipped = &shipped.sweep };
	int err = request->from_scratch ? 0 : shipped_workloads(&shipped);

	if (!err)
		err = pool_train(&model, sweeps, n, &training);
	transfers[0] = (struct transfer){ .cpu = sweeps[0]->cpu };
	for (size_t i = 0; i < n && n > 1 && !err; i++)
		err = pool_leave_out(&transfers[i], sweeps, n, i, &training);
	if (!err)
		err = model_file_save(request->path, model, NULL);
	model_free(model);
	archive_clear(&shipped);
	ARRAY_FREE(subjects);
	return err;
}

int pool_files(const struct pool_request *request, struct transfer *transfers,
	       const struct listener *listener)
{
	struct current_sweep *loaded = g_new0(struct current_sweep, request->n);
	const struct sweep **sweeps = g_new0(const struct sweep *, request->n);
	int err = request->n ? file_check_writable(request->path)
			     : error_set(-EINVAL, "there is no sweep to pool");

	for (size_t i = 0; i < request->n && !err; i++) {
		err = load_sweep(&loaded[i], request->files[i], listener);
		sweeps[i] = &loaded[i].sweep;
	}
	if (!err)
		err = fit(request, sweeps, transfers);
	for (size_t i = 0; i < request->n; i++)
		current_sweep_clear(&loaded[i]);
	g_free(loaded);
	g_free(sweeps);
	return err;
}
