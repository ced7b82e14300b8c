/* advise import: install exported models, and join exported sweeps.
 * Files are read twice, to check and to apply, so that one sweep at a time is in memory. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/options.h"
#include "db/store.h"
#include "models/model_file.h"
#include "models/parcel.h"
#include "workflow/home.h"

static bool replace, no_model;

struct arriving_model {
	struct cpu cpu;
	const char *file;
	char *text, *path;
	enum {
		MODEL_NEW,
		MODEL_SAME,
		MODEL_REPLACES
	} standing;
};

struct arriving_sweep {
	struct cpu cpu;
	const char *file; /* the first with this CPU */
	size_t units, new_units;
};

struct import {
	ARRAY(struct arriving_model) models;
	ARRAY(struct arriving_sweep) sweeps;
};

/* As in a file, so that neither line ends nor a payload make two models differ. */
static bool is_installed(const struct arriving_model *arriving)
{
	struct model *model = NULL;
	g_autofree char *text = model_file_load(&model, NULL, arriving->path)
					? NULL
					: model_file_format(model, NULL);

	model_free(model);
	return !g_strcmp0(text, arriving->text);
}

static int check_model(struct import *import, const struct model *model, const char *file)
{
	g_autofree char *text = model_file_format(model, NULL);

	ARRAY_EACH(earlier, import->models) {
		if (!strcmp(earlier->text, text))
			return 0;
		if (!strcmp(earlier->cpu.id, model->cpu.id))
			return error_set(
				-EINVAL,
				"%s and %s have different models for %s; import one, or add --no-model to join their sweeps",
				earlier->file, file, model->cpu.id);
	}

	struct arriving_model *arriving = ARRAY_ADD(import->models);

	*arriving =
		(struct arriving_model){ model->cpu, file, g_steal_pointer(&text),
					 home_model_path("imported", model->cpu.id), MODEL_NEW };
	if (g_file_test(arriving->path, G_FILE_TEST_EXISTS))
		arriving->standing = is_installed(arriving) ? MODEL_SAME : MODEL_REPLACES;
	if (arriving->standing == MODEL_REPLACES && !replace)
		return error_set(
			-EEXIST,
			"%s would replace a different model, %s; add --replace to let it, or --no-model to take only a sweep",
			file, arriving->path);
	return 0;
}

/* Kernels are sized by the caches, so one id with other caches is another CPU to a sweep. */
static int check_alike(const struct cpu *cpu, const char *file, const struct cpu *other,
		       const char *other_file)
{
	if (cpu->l1_bytes == other->l1_bytes && cpu->l2_bytes == other->l2_bytes &&
	    cpu->l3_bytes == other->l3_bytes)
		return 0;
	return error_set(
		-EINVAL,
		"the sweeps in %s and %s are of %s with different cache sizes, and cannot be joined; import one under another ADVISE_HOME",
		other_file, file, cpu->id);
}

static struct arriving_sweep *sweep_of(const struct import *import, const struct cpu *cpu)
{
	ARRAY_EACH(sweep, import->sweeps)
		if (!strcmp(sweep->cpu.id, cpu->id))
			return sweep;
	return NULL;
}

static int check_sweep(struct import *import, const struct cpu *cpu, const char *file)
{
	const struct arriving_sweep *earlier = sweep_of(import, cpu);

	if (earlier)
		return check_alike(cpu, file, &earlier->cpu, earlier->file);
	*ARRAY_ADD(import->sweeps) = (struct arriving_sweep){ .cpu = *cpu, .file = file };
	return 0;
}

static int check_file(struct import *import, const char *file)
{
	struct parcel parcel = { 0 };
	int err = parcel_load(&parcel, file);

	if (!err && parcel.archive.units.n)
		err = check_sweep(import, &parcel.archive.sweep.cpu, file);
	else if (!err && no_model)
		err = error_set(-ENODATA,
				"%s has no sweep; leave --no-model out, or export it with --data",
				file);
	if (!err && parcel.model && !no_model)
		err = check_model(import, parcel.model, file);
	parcel_clear(&parcel);
	return err;
}

static int join_file(struct import *import, struct store *store, const char *file)
{
	struct parcel parcel = { 0 };
	struct sweep_sink sink;
	int err = parcel_load(&parcel, file);
	struct arriving_sweep *sweep = sweep_of(import, &parcel.archive.sweep.cpu);

	if (sweep) {
		sweep->units += parcel.archive.units.n;
		err = store_sink(store, &sweep->cpu, &sink);
		if (!err)
			err = archive_replay(&parcel.archive, &sink, &sweep->new_units);
	}
	parcel_clear(&parcel);
	return err;
}

static int check_stored_cpus(const struct import *import, struct store *store, const char *path)
{
	int err = 0;

	ARRAY_EACH(sweep, import->sweeps) {
		struct cpu stored = sweep->cpu;

		if (!err)
			err = store_cpu(store, sweep->cpu.id, &stored);
		if (!err)
			err = check_alike(&sweep->cpu, sweep->file, &stored, path);
	}
	return err;
}

static int join_sweeps(struct import *import, char **files)
{
	g_autofree char *path = home_path(HOME_DATABASE);
	struct store *store = NULL;
	int err = home_prepare(path);

	if (!err)
		err = store_open(&store, path, STORE_WRITE);
	if (err)
		return err;
	err = store_batch_begin(store);
	if (!err)
		err = check_stored_cpus(import, store, path);
	for (; *files && !err; files++)
		err = join_file(import, store, *files);
	err = store_batch_end(store, err);
	store_close(store);
	return err;
}

static int install_model(const struct arriving_model *model)
{
	static const char *const outcomes[] = { [MODEL_NEW] = "installed as",
						[MODEL_SAME] = "is already installed as",
						[MODEL_REPLACES] = "replaced" };
	g_autofree char *trained = home_model_path("trained", model->cpu.id);
	int err = model->standing == MODEL_SAME
			  ? 0
			  : file_save(model->path, model->text, strlen(model->text));

	if (err)
		return err;
	text_print_line(stdout, "model of %s %s %s", model->cpu.name, outcomes[model->standing],
			model->path);
	if (g_file_test(trained, G_FILE_TEST_EXISTS))
		text_print_line(
			stdout,
			"note: the model trained here still comes first; remove %s to use this one",
			trained);
	return 0;
}

static int apply(struct import *import, char **files)
{
	int err = 0;

	ARRAY_EACH(model, import->models)
		if (!err && model->standing != MODEL_SAME)
			err = home_prepare(model->path);
	if (!err && import->sweeps.n)
		err = join_sweeps(import, files);
	if (err)
		return err;
	ARRAY_EACH(sweep, import->sweeps)
		text_print_line(stdout, "sweep of %s: %zu units added, %zu already there",
				sweep->cpu.id, sweep->new_units, sweep->units - sweep->new_units);
	ARRAY_EACH(model, import->models)
		if (!err)
			err = install_model(model);
	return err;
}

static int run(int n, char **files)
{
	struct import import = { 0 };
	int err = 0;

	for (int i = 0; i < n && !err; i++)
		err = check_file(&import, files[i]);
	if (!err)
		err = apply(&import, files);
	ARRAY_EACH(model, import.models) {
		g_free(model->text);
		g_free(model->path);
	}
	ARRAY_FREE(import.models);
	ARRAY_FREE(import.sweeps);
	return err;
}

static const struct command_option options[] = {
	OPTION_FLAG("replace", replace, "replace a different model imported for the same CPU"),
	OPTION_FLAG("no-model", no_model, "take the sweeps and leave the models"),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise import zen5.model", "install a model from another host" },
	{ "advise import part.*", "join the shards of a sweep, for `advise train`" },
	{ 0 },
};

static const struct command import = {
	.name = "import",
	.operands = "FILE...",
	.least_operands = 1,
	.most_operands = INT_MAX,
	.summary = "install the models and join the sweeps that `advise export` wrote",
	.description =
		"Every file is checked wholly before anything changes. Each kind of CPU keeps a sweep of its own, "
		"and measurements that are already stored stay as they are.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(import);
