/* Files are read twice, to check and to apply, so that one sweep at a time is in memory. What came
 * through a pipe is kept in between. */
#include "workflow/import.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "db/store.h"
#include "models/export_file.h"
#include "models/model_file.h"
#include "workflow/home.h"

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

static int check_model(struct arrivals *arrivals, const struct model *model, const char *file,
		       bool replace)
{
	g_autofree char *text = model_file_format(model, NULL);

	ARRAY_EACH(earlier, arrivals->models) {
		if (!strcmp(earlier->text, text))
			return 0;
		if (!strcmp(earlier->cpu.id, model->cpu.id))
			return error_set(
				-EINVAL,
				"%s and %s have different models for %s; import one, or add --no-model to join their sweeps",
				earlier->file, file, model->cpu.id);
	}

	struct arriving_model *arriving = ARRAY_ADD(arrivals->models);

	*arriving = (struct arriving_model){ model->cpu, file, g_steal_pointer(&text),
					     home_model_path("imported", model->cpu.id),
					     .standing = MODEL_NEW };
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

static struct arriving_sweep *sweep_of(const struct arrivals *arrivals, const struct cpu *cpu)
{
	ARRAY_EACH(sweep, arrivals->sweeps)
		if (!strcmp(sweep->cpu.id, cpu->id))
			return sweep;
	return NULL;
}

static int check_sweep(struct arrivals *arrivals, const struct cpu *cpu, const char *file)
{
	const struct arriving_sweep *earlier = sweep_of(arrivals, cpu);

	if (earlier)
		return check_alike(cpu, file, &earlier->cpu, earlier->file);
	*ARRAY_ADD(arrivals->sweeps) = (struct arriving_sweep){ .cpu = *cpu, .file = file };
	return 0;
}

static int check_file(struct arrivals *arrivals, const struct import_request *request,
		      const char *file, struct export_file *kept)
{
	struct export_file exported = { 0 };
	int err = export_file_load(&exported, file);

	if (!err && exported.archive.units.n)
		err = check_sweep(arrivals, &exported.archive.sweep.cpu, file);
	else if (!err && request->no_model)
		err = error_set(-ENODATA,
				"%s has no sweep; leave --no-model out, or export it with --data",
				file);
	if (!err && exported.model && !request->no_model)
		err = check_model(arrivals, exported.model, file, request->replace);
	if (file_is_regular(file))
		export_file_clear(&exported);
	*kept = exported;
	return err;
}

static int join_file(struct arrivals *arrivals, struct store *store, const char *file,
		     struct export_file *kept)
{
	struct sweep_sink sink;
	int err = file_is_regular(file) ? export_file_load(kept, file) : 0;
	struct arriving_sweep *sweep = sweep_of(arrivals, &kept->archive.sweep.cpu);

	if (sweep) {
		sweep->units += kept->archive.units.n;
		err = store_sink(store, &sweep->cpu, &sink);
		if (!err)
			err = archive_replay(&kept->archive, &sink, &sweep->new_units);
	}
	export_file_clear(kept);
	return err;
}

static int check_stored_cpus(const struct arrivals *arrivals, struct store *store, const char *path)
{
	int err = 0;

	ARRAY_EACH(sweep, arrivals->sweeps) {
		struct cpu stored = sweep->cpu;

		if (!err)
			err = store_cpu(store, sweep->cpu.id, &stored);
		if (!err)
			err = check_alike(&sweep->cpu, sweep->file, &stored, path);
	}
	return err;
}

static int join_sweeps(struct arrivals *arrivals, char *const *files, struct export_file *kept)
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
		err = check_stored_cpus(arrivals, store, path);
	for (; *files && !err; files++)
		err = join_file(arrivals, store, *files, kept++);
	err = store_batch_end(store, err);
	store_close(store);
	return err;
}

static int install_model(struct arriving_model *model)
{
	g_autofree char *trained = home_model_path("trained", model->cpu.id);
	int err = model->standing == MODEL_SAME
			  ? 0
			  : file_save(model->path, model->text, strlen(model->text));

	model->installed = !err;
	if (g_file_test(trained, G_FILE_TEST_EXISTS))
		model->outranked_by = g_steal_pointer(&trained);
	return err;
}

static int apply(struct arrivals *arrivals, char *const *files, struct export_file *kept)
{
	int err = 0;

	ARRAY_EACH(model, arrivals->models)
		if (!err && model->standing != MODEL_SAME)
			err = home_prepare(model->path);
	if (!err && arrivals->sweeps.n)
		err = join_sweeps(arrivals, files, kept);
	arrivals->sweeps_joined = !err;
	ARRAY_EACH(model, arrivals->models)
		if (!err)
			err = install_model(model);
	return err;
}

int import_files(const struct import_request *request, struct arrivals *arrivals)
{
	ARRAY(struct export_file) kept = { 0 };
	int err = 0;

	for (char *const *file = request->files; *file && !err; file++)
		err = check_file(arrivals, request, *file, ARRAY_ADD(kept));
	if (!err)
		err = apply(arrivals, request->files, kept.at);
	ARRAY_EACH(exported, kept)
		export_file_clear(exported);
	ARRAY_FREE(kept);
	return err;
}

void arrivals_clear(struct arrivals *arrivals)
{
	ARRAY_EACH(model, arrivals->models) {
		g_free(model->text);
		g_free(model->path);
		g_free(model->outranked_by);
	}
	ARRAY_FREE(arrivals->models);
	ARRAY_FREE(arrivals->sweeps);
}
