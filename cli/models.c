/* advise models: the models and sweeps that are installed, and which model this host uses. */
#include "cli/options.h"
#include "cli/output.h"
#include "report/inventory.h"
#include "workflow/inventory.h"

static enum format format;
static const char *output_path;

static int run(G_GNUC_UNUSED int n, G_GNUC_UNUSED char **operands)
{
	struct inventory inventory;
	struct output output;
	int err = output_open(&output, output_path, stdout);

	if (err)
		return err;
	inventory_take(&to_stderr, &inventory);
	(format == FORMAT_JSON ? inventory_print_json : inventory_print_text)(output.stream,
									      &inventory);
	inventory_clear(&inventory);
	return output_close(&output, 0);
}

static const struct command_option options[] = {
	OPTION_FORMAT(format),
	OPTION_OUTPUT(output_path),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise models", "see which model judges programs here, and why" },
	{ 0 },
};

static const struct command models = {
	.name = "models",
	.summary = "list the models and sweeps that are installed, and which model this host uses",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(models);
