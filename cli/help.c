#include "cli/help.h"

#include <glib.h>

#include "base/wrap.h"

enum {
	PAGE_WIDTH = 80,
	OPTION_COLUMN = 26,
	COMMAND_COLUMN = 14,
};

char *help_usage(const struct command *command)
{
	return g_strdup_printf("advise%s%s%s%s%s", *command->name ? " " : "", command->name,
			       command->options ? " [OPTION...]" : "", command->operands ? " " : "",
			       command->operands ? command->operands : "");
}

char *help_about(const struct command *command)
{
	return g_strdup_printf("%c%s.%s%s", g_ascii_toupper(*command->summary),
			       command->summary + 1, command->description ? "\n" : "",
			       command->description ? command->description : "");
}

char *help_option_form(const struct command_option *option)
{
	char letter[] = { '-', option->letter, ',', ' ', 0 };

	return g_strdup_printf("%s--%s%s%s", option->letter ? letter : "", option->name,
			       option->argument ? " " : "",
			       option->argument ? option->argument : "");
}

char *help_option_text(const struct command_option *option)
{
	g_autoptr(GString) text = g_string_new(option->choices);

	g_string_replace(text, "|", ", ", 0);
	return g_strdup_printf("%s%s%s", option->help, text->len ? ": " : "", text->str);
}

static void print_row(FILE *stream, int indent, const char *term, int column, const char *text)
{
	int used = fprintf(stream, "%*s%s", indent, "", term);

	if (used + 2 > column) {
		fputc('\n', stream);
		used = 0;
	}
	fprintf(stream, "%*s", column - used, "");
	wrap_print(stream, text, column, column, PAGE_WIDTH);
}

static void print_commands(FILE *stream)
{
	size_t n;
	const struct command *const *all = command_list(&n);

	fputs("\nCommands (`advise COMMAND --help` tells more):\n", stream);
	for (size_t i = 0; i < n; i++)
		if (*all[i]->name)
			print_row(stream, 2, all[i]->name, COMMAND_COLUMN, all[i]->summary);
}

static void print_options(FILE *stream, const struct command *command)
{
	fputs("\nOptions:\n", stream);
	COMMAND_EACH_OPTION(option, command) {
		g_autofree char *form = help_option_form(option);
		g_autofree char *text = help_option_text(option);

		print_row(stream, option->letter ? 2 : 6, form, OPTION_COLUMN, text);
	}
	print_row(stream, 2, "-h, --help", OPTION_COLUMN, "show this help");
}

void help_print(FILE *stream, const struct command *command)
{
	g_autofree char *usage = help_usage(command);
	g_autofree char *about = help_about(command);
	g_auto(GStrv) paragraphs = g_strsplit(about, "\n", -1);

	fprintf(stream, "Usage: %s\n", usage);
	if (!*command->name)
		fputs("       advise COMMAND [ARG...]\n", stream);
	for (char **paragraph = paragraphs; *paragraph; paragraph++) {
		fputc('\n', stream);
		wrap_print(stream, *paragraph, 0, 0, PAGE_WIDTH);
	}
	if (!*command->name)
		print_commands(stream);
	print_options(stream, command);
	fputs("\nExamples:\n", stream);
	for (const struct command_example *example = command->examples; example->line; example++) {
		fprintf(stream, "  %s\n      ", example->line);
		wrap_print(stream, example->purpose, 6, 6, PAGE_WIDTH);
	}
}
