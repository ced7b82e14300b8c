/* advise pool: one model from the exported sweeps of several CPUs, as the shipped one is made. */
#include <errno.h>
#include <math.h>

#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/collection.h"
#include "cli/output.h"
#include "kernels/support/catalogue.h"
#include "models/export_file.h"
#include "models/model_file.h"
#include "trainer/pool.h"

static enum format format;
static const char *model_path;

struct pool {
	size_t n;
	struct export_file *exports;
	const struct sweep **sweeps;
	struct transfer *transfers; /* zero for one CPU, which cannot be left out */
	ARRAY(struct subject) subjects;
};

static int load_sweep(struct export_file *exported, const char *path)
{
	int err = export_file_load(exported, path);

	if (!err && !exported->archive.units.n)
		err = error_set(-ENODATA, "%s has no sweep; export it with --data", path);
	return err;
}

static int fit(struct pool *pool)
{
	size_t n;
	const struct pathology *const *all = catalogue_pathologies(&n);

	for (size_t i = 0; i < n; i++)
		*ARRAY_ADD(pool->subjects) = collection_subject(all[i]);

	const struct train_options training = { pool->subjects.at, n, .seed = 1 };
	struct model *model = NULL;
	int err = pool_train(&model, pool->sweeps, pool->n, &training);

	for (size_t i = 0; i < pool->n && pool->n > 1 && !err; i++)
		err = pool_leave_out(&pool->transfers[i], pool->sweeps, pool->n, i, &training);
	if (!err)
		err = model_file_save(model_path, model, NULL);
	model_free(model);
	return err;
}

/* NaN if there is no whole. */
static double share(size_t part, size_t whole)
{
	return whole ? (double)part / (double)whole : NAN;
}

static void print_json(const struct pool *pool)
{
	json_t *cpus = json_array();

	for (size_t i = 0; i < pool->n; i++) {
		const struct transfer *left = &pool->transfers[i];

		json_array_append_new(
			cpus, json_pack("{so so so}", "cpu", json_text(pool->sweeps[i]->cpu.id),
					"precision",
					json_measure(share(left->hits, left->hits + left->alarms)),
					"recall", json_measure(share(left->hits, left->present))));
	}
	json_print(stdout, json_pack("{si so so}", "schema", 1, "path", json_text(model_path),
				     "cpus", cpus));
}

static void print_text(const struct pool *pool)
{
	if (pool->n == 1)
		text_print_line(stdout, "Fitted to %s alone, so no CPU can be left out.",
				pool->sweeps[0]->cpu.id);
	else
		puts("Regions of each CPU's kernels, judged by a model of the other CPUs:");
	for (size_t i = 0; i < pool->n && pool->n > 1; i++) {
		const struct transfer *left = &pool->transfers[i];

		text_print_line(stdout, "  %s: found %zu of %zu faults, with %zu false alarms",
				pool->sweeps[i]->cpu.id, left->hits, left->present, left->alarms);
	}
	text_print_line(stdout, "Saved in %s", model_path);
}

static int run(int n, char **paths)
{
	if (!model_path)
		return error_set(-EINVAL, "pool needs a file to write; add --save FILE");

	struct pool pool = { .n = (size_t)n,
			     .exports = g_new0(struct export_file, n),
			     .sweeps = g_new0(const struct sweep *, n),
			     .transfers = g_new0(struct transfer, n) };
	int err = file_check_writable(model_path);

	for (int i = 0; i < n && !err; i++) {
		err = load_sweep(&pool.exports[i], paths[i]);
		pool.sweeps[i] = &pool.exports[i].archive.sweep;
	}
	if (!err)
		err = fit(&pool);
	if (!err)
		(format == FORMAT_JSON ? print_json : print_text)(&pool);
	for (int i = 0; i < n; i++)
		export_file_clear(&pool.exports[i]);
	g_free(pool.exports);
	g_free(pool.sweeps);
	g_free(pool.transfers);
	ARRAY_FREE(pool.subjects);
	return err;
}

static const struct command_option options[] = {
	OPTION_TEXT("save", "FILE", model_path, "write the model to FILE"),
	OPTION_FORMAT(format),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise pool --save fleet.model zen5.sweep graviton.sweep",
	  "one model for a mixed fleet" },
	{ 0 },
};

static const struct command pool = {
	.name = "pool",
	.operands = "FILE...",
	.least_operands = 1,
	.most_operands = INT_MAX,
	.summary = "fit one model to the exported sweeps of several CPUs",
	.description =
		"The model uses the os and probe events, which mean the same on every CPU. "
		"Each CPU is also left out in turn, to show how the model does on one that it has not seen.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(pool);
