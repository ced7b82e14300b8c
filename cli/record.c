/* advise record: measure now, and judge later. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/measuring.h"

static struct run_request request = RUN_DEFAULTS;
static const char *path;

static int option_pattern(const struct command_option *option, const char *pattern)
{
	g_autoptr(GString) name = g_string_new(NULL);

	for (const char *at = pattern; *at; at++) {
		if (*at != '%')
			g_string_append_c(name, *at);
		else if (*++at == '%')
			g_string_append_c(name, '%');
		else if (*at == 'h')
			g_string_append(name, g_get_host_name());
		else if (*at == 'p')
			g_string_append_printf(name, "%d", getpid());
		else
			return error_set(
				-EINVAL,
				"-o knows only %%h, %%p and %%%%; write %%%% for a percent sign in `%s`",
				pattern);
	}
	return option_text(option, g_intern_string(name->str));
}

static int run(G_GNUC_UNUSED int n, char **command)
{
	int exit_status;

	if (!path || !strcmp(path, "-"))
		return error_set(-EINVAL, "a recording needs a file; name one with -o FILE");
	measuring_prepare(&request.measuring, command);

	int err = run_and_save(&request, &to_stderr, path, &exit_status);

	return err ? measuring_failure(&request.measuring, err, exit_status) : MAX(exit_status, 0);
}

static const struct command_option options[] = {
	{ "output", 'o', "FILE",
	  "the recording; %h is the host's name and %p the id of this process", option_pattern,
	  .target = &path },
	OPTIONS_MEASURING(request.measuring),
	OPTION_KEEP_ARGUMENTS(request.judging),
	OPTIONS_MODEL(request.judging),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise record -o app.rec ./app", "measure now, for `advise report app.rec`" },
	{ "mpirun -n 4 advise record -o 'run.%h.%p' ./app", "one recording per rank" },
	{ 0 },
};

static const struct command record = {
	.name = "record",
	.operands = "-o FILE [--] PROGRAM [ARG...]",
	.most_operands = INT_MAX,
	.summary = "measure a program and save a recording",
	.description =
		"A recording can be reported on any host, without the program. It holds the program's name, but no arguments, no environment and none of the program's memory. The model decides which hardware events are counted.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(record);
