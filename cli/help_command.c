/* advise help: --help, for those who type it as a command. */
#include <errno.h>

#include "base/error.h"
#include "cli/help.h"

static int run(int n, char **operands)
{
	const struct command *command = command_find(n ? operands[0] : "");

	if (command) {
		help_print(stdout, command);
		return 0;
	}

	const char *meant = command_nearest(operands[0]);

	if (meant)
		return error_set(-ENOENT, "unknown command `%s`; did you mean %s?", operands[0],
				 meant);
	return error_set(-ENOENT, "unknown command `%s`; `advise --help` lists them", operands[0]);
}

static const struct command_example examples[] = {
	{ "advise help record", "the same as `advise record --help`" },
	{ 0 },
};

static const struct command help = {
	.name = "help",
	.operands = "[COMMAND]",
	.most_operands = 1,
	.summary = "show a command's options and examples",
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(help);
