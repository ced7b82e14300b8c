/* advise export: a model, its sweep or both, as one file for other hosts. */
#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "cli/options.h"
#include "collector/capture/capture.h"
#include "collector/host.h"
#include "db/store.h"
#include "models/model_file.h"
#include "models/parcel.h"
#include "workflow/home.h"
#include "workflow/model_choice.h"

static const char *output_path, *cpu_id;
static bool with_data, no_model, rounded;

/* The model trained for that CPU, or else the one imported for it. There may be none. */
static int load_own_model(struct parcel *parcel, const char *id)
{
	g_autofree char *trained = home_model_path("trained", id);
	g_autofree char *imported = home_model_path("imported", id);
	const char *path = g_file_test(trained, G_FILE_TEST_EXISTS) ? trained : imported;

	return g_file_test(path, G_FILE_TEST_EXISTS) ? model_file_load(&parcel->model, NULL, path)
						     : 0;
}

/* The model of another CPU that this host uses, for want of its own. There may be none. */
static int load_borrowed_model(struct parcel *parcel, const struct cpu *host)
{
	struct model_chooser *chooser = NULL;
	struct model_choice choice;
	int err = model_chooser_new(&chooser, NULL, &to_stderr);

	if (!err && !model_choose(chooser, host, SOURCE_ALL, capture_best_access(), &choice) &&
	    choice.path)
		err = model_file_load(&parcel->model, NULL, choice.path);
	model_chooser_free(chooser);
	return err;
}

static int load_sweep(struct archive *archive, const char *id)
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

static int fill(struct parcel *parcel)
{
	struct cpu host;

	host_cpu(&host);

	const char *id = cpu_id ? cpu_id : host.id;
	int err = no_model ? 0 : load_own_model(parcel, id);

	if (!err && with_data)
		return load_sweep(&parcel->archive, id);
	if (!err && !parcel->model && !cpu_id)
		err = load_borrowed_model(parcel, &host);
	if (!err && !parcel->model)
		err = error_set(
			-ENOENT,
			"no model is installed for %s, and every advise has the shipped one; run `advise train`, add --data for a sweep alone, or name a --cpu from `advise models`",
			id);
	return err;
}

static int run(int n_operands, char **operands)
{
	struct parcel parcel = { 0 };

	(void)n_operands;
	(void)operands;
	if (!output_path)
		return error_set(-EINVAL, "export needs a file to write; add -o FILE");
	with_data |= no_model || rounded;

	int err = fill(&parcel);

	if (!err)
		err = parcel_save(&parcel, strcmp(output_path, "-") ? output_path : "/dev/stdout");
	parcel_clear(&parcel);
	return err;
}

static const struct command_option options[] = {
	OPTION_OUTPUT(output_path),
	OPTION_FLAG("data", with_data, "add the sweep; with no model, write the sweep alone"),
	OPTION_FLAG("no-model", no_model, "write the sweep alone"),
	OPTION_FLAG(
		"rounded", rounded,
		"add the sweep with recorded counts rounded by up to 0.4%, which packs smaller"),
	OPTION_TEXT("cpu", "ID", cpu_id, "export this CPU of `advise models`, and not the host's"),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise export -o zen5.model", "the model that this host uses" },
	{ "advise export --data -o part.3", "with its sweep, or one shard of a sweep" },
	{ 0 },
};

static const struct command export = {
	.name = "export",
	.summary = "write a model, and with --data its sweep, to one file",
	.description =
		"The file is versioned and checksummed. It describes the CPU, and holds no host name, user name or path.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(export);
