/* advise explain: the words of the catalogue. */
#include "report/explain.h"
#include "cli/options.h"
#include "cli/output.h"
#include "kernels/support/catalogue.h"
#include "workflow/lookup.h"

static enum format format;
static const char *path;

static int run(int n_operands, char **operands)
{
	const struct pathology *one = NULL;
	struct output output;
	size_t n = 1;
	int err = n_operands ? pathology_lookup(operands[0], &one) : 0;

	if (!err)
		err = output_open(&output, path, stdout);
	if (err)
		return err;

	const struct pathology *const *list = one ? &one : catalogue_pathologies(&n);

	if (format == FORMAT_JSON)
		explain_print_json(output.stream, list, n);
	else if (one)
		explain_print_one(output.stream, one);
	else
		explain_print_list(output.stream, list, n);
	return output_close(&output, 0);
}

static const struct command_option options[] = {
	OPTION_FORMAT(format),
	OPTION_OUTPUT(path),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise explain", "list every pathology" },
	{ "advise explain false-sharing", "see one, with code before and after the fix" },
	{ 0 },
};

static const struct command explain = {
	.name = "explain",
	.operands = "[PATHOLOGY]",
	.most_operands = 1,
	.summary = "say what a pathology is, why it costs and how to fix it",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(explain);
