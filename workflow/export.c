#include "workflow/export.h"

#include <errno.h>

#include "base/error.h"
#include "collector/capture/capture.h"
#include "collector/host.h"
#include "db/store.h"
#include "models/export_file.h"
#include "models/model_file.h"
#include "workflow/home.h"
#include "workflow/model_choice.h"

/* The model trained for that CPU, or else the one imported for it. There may be none. */
static int load_own_model(struct export_file *exported, const char *id)
{
	g_autofree char *trained = home_model_path("trained", id);
	g_autofree char *imported = home_model_path("imported", id);
	const char *path = g_file_test(trained, G_FILE_TEST_EXISTS) ? trained : imported;

	return g_file_test(path, G_FILE_TEST_EXISTS) ? model_file_load(&exported->model, NULL, path)
						     : 0;
}

/* The model of another CPU that this host uses, for want of its own. There may be none. */
static int load_borrowed_model(struct export_file *exported, const struct cpu *host,
			       const struct listener *listener)
{
	struct model_chooser *chooser = NULL;
	struct model_choice choice;
	int err = model_chooser_new(&chooser, NULL, listener);

	if (!err && !model_choose(chooser, host, SOURCE_ALL, capture_best_access(), &choice) &&
	    choice.path)
		err = model_file_load(&exported->model, NULL, choice.path);
	model_chooser_free(chooser);
	return err;
}

static int load_sweep(struct archive *archive, const char *id, bool rounded)
{
	g_autofree char *path = home_path(HOME_DATABASE);
	const struct sweep_sink sink = archive_sink(archive);
	struct store *store = NULL;
	int err = store_open(&store, path, STORE_READ);

	if (!err)
		err = store_cpu(store, id, &archive->sweep.cpu);
	if (!err)
		err = store_copy(store, id, &sink);
	if (!err && !archive->units.n)
		err = error_set(-ENOENT, "there is no sweep of %s in %s yet; run `advise collect`",
				id, path);
	if (!err && rounded)
		archive_round(archive);
	store_close(store);
	return err;
}

static int fill(struct export_file *exported, const struct export_request *request,
		const struct listener *listener)
{
	struct cpu host;

	host_cpu(&host);

	const char *id = request->cpu_id ? request->cpu_id : host.id;
	int err = request->no_model ? 0 : load_own_model(exported, id);

	if (!err && (request->with_data || request->no_model || request->rounded))
		return load_sweep(&exported->archive, id, request->rounded);
	if (!err && !exported->model && !request->cpu_id)
		err = load_borrowed_model(exported, &host, listener);
	if (!err && !exported->model)
		err = error_set(
			-ENOENT,
			"no model is installed for %s, and every advise has the shipped one; run `advise train`, add --data for a sweep alone, or name a --cpu from `advise models`",
			id);
	return err;
}

int export_to_file(const struct export_request *request, const struct listener *listener)
{
	struct export_file exported = { 0 };
	int err = fill(&exported, request, listener);

	if (!err)
		err = export_file_save(&exported, request->path);
	export_file_clear(&exported);
	return err;
}
