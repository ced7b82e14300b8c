/* advise train: collect what is missing, fit this CPU's model, and say how good it is. */
#include <errno.h>
#include <math.h>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/collection.h"
#include "models/model_file.h"
#include "workflow/home.h"

static enum format format;
static enum model_kind kind;
static const char *model_path;
static bool no_collect;
static unsigned seed = 1;

static void print_json(const struct model *model, const char *path)
{
	json_t *heads = json_array();

	ARRAY_EACH(head, model->nets.at[0].heads)
		json_array_append_new(
			heads,
			json_pack("{so so so so so so}", "name", json_text(head->pathology),
				  "slowdown", json_measure(head->slowdown ? head->slowdown : NAN),
				  "best_event", json_text(head->best_event), "precision",
				  json_measure(head->unchecked ? NAN : head->precision), "recall",
				  json_measure(head->unchecked ? NAN : head->recall), "not_checked",
				  json_text(head->unchecked)));
	json_print(stdout, json_pack("{si so so so}", "schema", 1, "cpu", json_text(model->cpu.id),
				     "path", json_text(path), "pathologies", heads));
}

static void print_table(const struct model *model, const char *path)
{
	char *safe_path = text_printable(path);

	printf("%-19s %8s %9s %6s  %s\n", "pathology", "slowdown", "precision", "recall",
	       "best single event");
	ARRAY_EACH(head, model->nets.at[0].heads) {
		char *name = text_printable(head->pathology);
		char *remark = text_printable(head->unchecked ? head->unchecked : head->best_event);

		printf("%-19s %7.1fx ", name, head->slowdown);
		if (head->unchecked)
			printf("%9s %6s  not checked: %s\n", "-", "-", remark);
		else
			printf("%8.0f%% %5.0f%%  %s\n", 100 * head->precision, 100 * head->recall,
			       remark);
		g_free(name);
		g_free(remark);
	}
	printf("\nSlowdown is the median of a pathology's kernels over their counter-cases on this CPU.\n"
	       "Precision and recall are per region, on kernel families left out of training%s.\n"
	       "Saved in %s\n",
	       collection_settings.quick
		       ? ";\nwith --quick they are those of the shipped model, before it was adapted"
		       : "",
	       safe_path);
	g_free(safe_path);
}

/* Once installed, a model of one pathology would hide the shipped one, which knows them all. */
static int refuse_partial(const struct model *model)
{
	ARRAY_EACH(head, model->nets.at[0].heads)
		if (collection_settings.only && !head->slowdown && head->unchecked)
			return error_set(
				-ENODATA,
				"%s has not been measured here yet; train without --only, or keep this partial model with --save FILE",
				head->pathology);
	return 0;
}

static int fit(const struct collection *collection)
{
	struct train_options training = collection->training;
	char *path = model_path ? g_strdup(model_path)
				: home_model_path("trained", collection->sweep->cpu.id);
	struct model *model = NULL;
	int err = model_path ? 0 : home_prepare(path);

	training.kind = kind;
	training.seed = seed;
	if (!err && collection_settings.quick) {
		err = model_file_shipped(&model);
		if (!err)
			err = model_adapt(model, collection->sweep, &training);
	} else if (!err) {
		err = model_train(&model, collection->sweep, &training);
	}
	if (!err && !model_path && !collection_settings.quick)
		err = refuse_partial(model);
	if (!err)
		err = model_file_save(path, model, NULL);
	if (!err)
		(format == FORMAT_JSON ? print_json : print_table)(model, path);
	model_free(model);
	g_free(path);
	return err;
}

static int run(int n_operands, char **operands)
{
	(void)n_operands;
	(void)operands;
	return collection_run(!no_collect, fit);
}

static const struct command_option options[] = {
	COLLECTION_OPTIONS,
	OPTION_FLAG("no-collect", no_collect, "fit to what is stored, and measure nothing"),
	OPTION_UNSIGNED("seed", "N", seed, 0, UINT_MAX, "seed of the fit (1)"),
	OPTION_CHOICE("fit", "KIND", kind, "net|linear|single",
		      "fit the net, or a baseline to compare it with"),
	OPTION_TEXT("save", "FILE", model_path, "write the model to FILE and do not install it"),
	OPTION_FORMAT(format),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise train", "measure this machine and fit its model" },
	{ "advise train --quick", "adapt the shipped model to this machine in a minute" },
	{ "advise train --kernels ./mine.so", "teach it a pathology of your own" },
	{ 0 },
};

static const struct command train = {
	.name = "train",
	.summary = "collect what is missing, then fit this CPU's model",
	.description =
		"Run it on an idle machine, and as root if you can: the model then serves every level of access. "
		"The same sweep and seed give the same model.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(train);
