/* advise manual: the man page, from the commands' tables. */
#include <glib.h>

#include "cli/help.h"

/* Prints a macro line or none, then `text` as a line that roff takes literally. */
static void print_roff(const char *macro, const char *font, const char *text)
{
	g_autoptr(GString) line = g_string_new(text);

	g_string_replace(line, "\\", "\\e", 0);
	g_string_replace(line, "-", "\\-", 0);
	g_string_replace(line, "'", "\\(aq", 0);
	g_string_replace(line, "`", "\\(ga", 0);
	g_string_replace(line, "\n", "\n.PP\n\\&", 0);
	printf("%s%s\\f%s%s\\fR\n", macro, *macro ? "\n" : "", font, line->str);
}

static void print_command(const struct command *command)
{
	g_autofree char *about = help_about(command);

	print_roff("", "R", about);
	COMMAND_EACH_OPTION(option, command) {
		g_autofree char *form = help_option_form(option);
		g_autofree char *text = help_option_text(option);

		print_roff(".TP", "B", form);
		print_roff("", "R", text);
	}
	puts(".PP\nExamples:\n.RS");
	for (const struct command_example *example = command->examples; example->line; example++) {
		print_roff(".TP", "B", example->line);
		print_roff("", "R", example->purpose);
	}
	puts(".RE");
}

static int run(int n_operands, char **operands)
{
	size_t n;
	const struct command *const *all = command_list(&n);

	(void)n_operands;
	(void)operands;
	puts(".TH ADVISE 1 \"\" \"pmu-advise " ADVISE_VERSION "\"\n.nh\n.ad l");
	printf(".SH NAME\nadvise \\- %s\n.SH SYNOPSIS\n", all[0]->summary);
	for (size_t i = 0; i < n; i++) {
		g_autofree char *usage = help_usage(all[i]);

		print_roff(i ? ".br" : "", "B", usage);
	}
	puts(".SH DESCRIPTION");
	print_command(all[0]);
	puts(".SH COMMANDS");
	for (size_t i = 1; i < n; i++) {
		printf(".SS %s\n", all[i]->name);
		print_command(all[i]);
	}
	puts(".SH ENVIRONMENT\n"
	     ".TP\n.B ADVISE_HOME\nThe folder of sweeps and models; by default $XDG_DATA_HOME/pmu\\-advise.\n"
	     ".TP\n.B NO_COLOR\nIf not empty, turns colour off.\n"
	     ".TP\n.B COLUMNS\nThe width to wrap to on a terminal.\n"
	     ".SH SEE ALSO\n.BR perf (1),\n.BR perf_event_open (2)");
	return 0;
}

static const struct command_example examples[] = {
	{ "advise manual | man -l -", "read it without installing it" },
	{ 0 },
};

static const struct command manual = {
	.name = "manual",
	.summary = "print the man page",
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(manual);
