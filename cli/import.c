/* advise import: install exported models, and join exported sweeps. */
#include "workflow/import.h"
#include "cli/options.h"
#include "report/arrivals.h"

static struct import_request request;

static int run(G_GNUC_UNUSED int n, char **files)
{
	struct arrivals arrivals = { 0 };

	request.files = files;

	int err = import_files(&request, &arrivals);

	arrivals_print(stdout, &arrivals);
	arrivals_clear(&arrivals);
	return err;
}

static const struct command_option options[] = {
	OPTION_FLAG("replace", request.replace,
		    "replace a different model imported for the same CPU"),
	OPTION_FLAG("no-model", request.no_model, "take the sweeps and leave the models"),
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
