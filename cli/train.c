/* advise train: collect what is missing, fit this CPU's model, and say how good it is. */
#include "workflow/train.h"
#include "cli/collect_options.h"
#include "report/training.h"

static struct train_request request = { COLLECT_DEFAULTS, .seed = 1 };
static enum format format;

static int run(G_GNUC_UNUSED int n, G_GNUC_UNUSED char **operands)
{
	struct train_result result = { 0 };
	int err = train_models(&request, &result, &to_stderr);

	ARRAY_EACH(saved, result.saved)
		if (format == FORMAT_JSON)
			training_print_json(stdout, saved->model, saved->path);
		else
			training_print_text(stdout, saved->model, saved->path);
	train_result_clear(&result);
	return err;
}

static const struct command_option options[] = {
	COLLECT_OPTIONS(request.collect),
	OPTION_FLAG("no-collect", request.no_collect, "fit to what is stored, and measure nothing"),
	OPTION_FLAG("from-scratch", request.from_scratch,
		    "build on neither the shipped model nor the shipped workloads"),
	OPTION_UNSIGNED("seed", "N", request.seed, 0, UINT_MAX, "seed of the fit (1)"),
	OPTION_CHOICE("fit", "KIND", request.kind, "net|linear|single",
		      "fit the net, or a baseline to compare it with"),
	OPTION_TEXT("save", "FILE", request.path, "write the model to FILE and do not install it"),
	OPTION_FORMAT(format),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise train", "measure this machine and fit its model" },
	{ "advise train --quick", "adapt the shipped model to this machine in a minute" },
	{ "advise train --kernels ./mine.so", "teach it a pathology of your own" },
	{ "advise train --workloads mine.ini",
	  "teach it from your commands before and after a fix" },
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
