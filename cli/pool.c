/* advise pool: one model from the exported sweeps of several CPUs, as the shipped one is made. */
#include <errno.h>

#include "base/error.h"
#include "cli/options.h"
#include "report/training.h"
#include "workflow/pool.h"

static enum format format;
static const char *model_path;
static bool from_scratch;

static int run(int n, char **paths)
{
	if (!model_path)
		return error_set(-EINVAL, "pool needs a file to write; add --save FILE");

	const struct pool_request request = { paths, (size_t)n, model_path, from_scratch };
	g_autofree struct transfer *transfers = g_new0(struct transfer, n);
	int err = pool_files(&request, transfers, &to_stderr);

	if (!err)
		(format == FORMAT_JSON ? pool_print_json : pool_print_text)(stdout, transfers,
									    request.n, model_path);
	return err;
}

static const struct command_option options[] = {
	OPTION_TEXT("save", "FILE", model_path, "write the model to FILE"),
	OPTION_FLAG("from-scratch", from_scratch, "leave the shipped workloads out"),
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
