#include "cli/files.h"

#include <string.h>

#include "workflow/inputs.h"

/* The file that was given for that option, or NULL. */
static const char *file_of(const struct command_option *option)
{
	return g_strcmp0(option->argument, "FILE") ? NULL : *(const char **)option->target;
}

static bool is_output(const struct command_option *option)
{
	return !strcmp(option->name, "output") || !strcmp(option->name, "save");
}

/* "-" is stdin. */
static int check_input(const char *output, const char *input, const char *role)
{
	return inputs_check_file(output, strcmp(input, "-") ? input : "/dev/stdin", role);
}

static int check_option(const char *output, const struct command_option *option)
{
	if (!g_strcmp0(option->argument, "PID") && *(unsigned *)option->target)
		return inputs_check_process(output, *(unsigned *)option->target);
	if (!file_of(option) || is_output(option))
		return 0;

	g_autofree char *role = g_strdup_printf("the file of --%s", option->name);

	return check_input(output, file_of(option), role);
}

static int check_output(const struct command *command, const struct command_option *written,
			char *const *operands)
{
	const char *output = file_of(written);
	int err = inputs_check_database(output);

	/* --save writes a model, and may be meant to install it. */
	if (!err && strcmp(written->name, "save") != 0)
		err = inputs_check_installed_models(output);
	COMMAND_EACH_OPTION(option, command)
		if (!err)
			err = check_option(output, option);
	if (command_takes(command, "PROGRAM"))
		return err || !*operands ? err : inputs_check_command(output, operands);
	for (; *operands && !err && command_takes(command, "FILE"); operands++)
		err = check_input(output, *operands, *operands);
	return err;
}

int command_check_files(const struct command *command, char *const *operands)
{
	int err = 0;

	COMMAND_EACH_OPTION(option, command)
		if (!err && is_output(option) && file_of(option) &&
		    strcmp(file_of(option), "-") != 0)
			err = check_output(command, option, operands);
	return err;
}
