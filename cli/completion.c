/* advise completion: scripts for bash and zsh, from the commands' tables. */
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "cli/command.h"
#include "kernels/support/catalogue.h"

/* What completes an argument: words parted by spaces, "@file", "@pid", "@program" or "". */
static char *candidates(const char *argument, const char *choices)
{
	GString *words = g_string_new(NULL);
	size_t n;

	if (choices || strchr(argument, '|')) {
		g_string_replace(g_string_append(words, choices ? choices : argument), "|", " ", 0);
	} else if (strstr(argument, "PROGRAM")) {
		g_string_append(words, "@program");
	} else if (strstr(argument, "FILE")) {
		g_string_append(words, "@file");
	} else if (strstr(argument, "PID")) {
		g_string_append(words, "@pid");
	} else if (strstr(argument, "PATHOLOGY")) {
		const struct pathology *const *all = catalogue_pathologies(&n);

		for (size_t i = 0; i < n; i++)
			g_string_append_printf(words, "%s%s", i ? " " : "", all[i]->name);
	} else if (strstr(argument, "COMMAND")) {
		const struct command *const *all = command_list(&n);

		for (size_t i = 1; i < n; i++)
			g_string_append_printf(words, "%s%s", i > 1 ? " " : "", all[i]->name);
	}
	return g_string_free(words, FALSE);
}

static char *operand_candidates(const struct command *command)
{
	return candidates(command->operands ? command->operands : "", NULL);
}

static void print_bash_command(const struct command *command)
{
	g_autofree char *operands = operand_candidates(command);

	printf("\t\toperands='%s'\n\t\toptions='--help", operands);
	COMMAND_EACH_OPTION(option, command)
		printf(" --%s", option->name);
	printf("'\n\t\tvalues=(");
	COMMAND_EACH_OPTION(option, command) {
		if (!option->argument)
			continue;

		g_autofree char *words = candidates(option->argument, option->choices);

		printf("\n\t\t\t[--%s]='%s'", option->name, words);
		if (option->letter)
			printf(" [-%c]='%s'", option->letter, words);
	}
	puts(")");
}

static const char bash_logic[] =
	"\tfor ((i = first; i < COMP_CWORD; i++)); do\n"
	"\t\tlocal word=${COMP_WORDS[i]}\n"
	"\t\tif [[ $word && ${values[$word]+set} ]]; then\n"
	"\t\t\t[[ ${COMP_WORDS[i + 1]} == = ]] && ((i++))\n"
	"\t\t\tif ((++i >= COMP_CWORD)); then\n"
	"\t\t\t\toperands=${values[$word]} options= current=${current#=}\n"
	"\t\t\tfi\n"
	"\t\telif [[ $word != -* && $operands == @program ]]; then\n"
	"\t\t\toperands=@file options=\n"
	"\t\t\tbreak\n"
	"\t\tfi\n"
	"\tdone\n"
	"\t[[ $current == -* && $options ]] && operands=$options\n"
	"\t[[ $operands == @file || $operands == @program ]] && compopt -o filenames 2>/dev/null\n"
	"\tmapfile -t COMPREPLY < <(\n"
	"\t\tcase $operands in\n"
	"\t\t@file) compgen -f -- \"$current\" ;;\n"
	"\t\t@pid) cd /proc && compgen -d -X '*[!0-9]*' -- \"$current\" ;;\n"
	"\t\t@program)\n"
	"\t\t\t((COMP_CWORD == 1)) && compgen -W \"$commands\" -- \"$current\"\n"
	"\t\t\t[[ $current ]] && compgen -c -- \"$current\"\n"
	"\t\t\t;;\n"
	"\t\t*) compgen -W \"$operands\" -- \"$current\" ;;\n"
	"\t\tesac\n"
	"\t)\n"
	"}\n"
	"complete -F _advise advise";

static void print_bash(const struct command *const *all, size_t n)
{
	g_autofree char *commands = candidates("COMMAND", NULL);

	printf("_advise() {\n"
	       "\tlocal current=${COMP_WORDS[COMP_CWORD]} command= first=2 operands options i\n"
	       "\tlocal commands='%s'\n"
	       "\tlocal -A values\n"
	       "\t((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}\n"
	       "\tcase $command in\n",
	       commands);
	for (size_t i = 1; i < n; i++) {
		printf("\t%s)\n", all[i]->name);
		print_bash_command(all[i]);
		puts("\t\t;;");
	}
	puts("\t*)\n\t\tfirst=1");
	print_bash_command(all[0]);
	puts("\t\t;;\n\tesac");
	puts(bash_logic);
}

/* Prints one word of _arguments, on a line of its own. */
__attribute__((format(printf, 1, 2))) static void print_zsh_word(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	g_autofree char *word = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_autofree char *quoted = g_shell_quote(word);

	printf(" \\\n\t\t\t%s", quoted);
}

static char *zsh_action(const char *words)
{
	if (!strcmp(words, "@file"))
		return g_strdup("_files");
	if (!strcmp(words, "@pid"))
		return g_strdup("_pids");
	return *words ? g_strdup_printf("(%s)", words) : g_strdup(" ");
}

static void print_zsh_option(const struct command_option *option)
{
	g_autoptr(GString) about = g_string_new(option->help);

	g_string_replace(about, "\\", "\\\\", 0);
	g_string_replace(about, "[", "\\[", 0);
	g_string_replace(about, "]", "\\]", 0);
	g_string_append_c(g_string_prepend_c(about, '['), ']');
	if (option->argument) {
		g_autofree char *words = candidates(option->argument, option->choices);
		g_autofree char *action = zsh_action(words);

		g_string_append_printf(about, ":%s:%s", option->argument, action);
	}
	print_zsh_word("*--%s%s%s", option->name, option->argument ? "=" : "", about->str);
	if (option->letter)
		print_zsh_word("*-%c%s%s", option->letter, option->argument ? "+" : "", about->str);
}

static void print_zsh_command(const struct command *command)
{
	g_autofree char *words = operand_candidates(command);
	g_autofree char *action = zsh_action(words);

	printf("\t\t_arguments -S");
	print_zsh_word("--help[show help]");
	COMMAND_EACH_OPTION(option, command)
		print_zsh_option(option);
	if (command_takes(command, "PROGRAM")) {
		print_zsh_word("(-)1:program:_command_names -e");
		print_zsh_word("*::argument:_normal");
	} else if (command->most_operands) {
		print_zsh_word("%s:argument:%s", command->most_operands > 1 ? "*" : "", action);
	}
	puts("\n\t\t;;");
}

static void print_zsh(const struct command *const *all, size_t n)
{
	printf("#compdef advise\n_advise() {\n\tlocal command=\n\tlocal -a commands=(");
	for (size_t i = 1; i < n; i++)
		print_zsh_word("%s:%s", all[i]->name, all[i]->summary);
	puts(")\n"
	     "\tif ((CURRENT == 2)); then\n"
	     "\t\t_describe command commands\n"
	     "\telif ((${commands[(I)${(b)words[2]}:*]})); then\n"
	     "\t\tcommand=$words[2]\n\t\tshift words\n\t\t((CURRENT--))\n"
	     "\tfi\n"
	     "\tcase $command in");
	for (size_t i = 0; i < n; i++) {
		printf("\t'%s')\n", all[i]->name);
		print_zsh_command(all[i]);
	}
	puts("\tesac\n}\n"
	     "if [[ $funcstack[1] == _advise ]]; then _advise \"$@\"; else compdef _advise advise; fi");
}

static int run(int n_operands, char **operands)
{
	size_t n;
	const struct command *const *all = command_list(&n);

	(void)n_operands;
	if (!g_ascii_strcasecmp(operands[0], "bash"))
		print_bash(all, n);
	else if (!g_ascii_strcasecmp(operands[0], "zsh"))
		print_zsh(all, n);
	else
		return error_set(-EINVAL, "there is no completion for `%s`; choose bash or zsh",
				 operands[0]);
	return 0;
}

static const struct command_example examples[] = {
	{ "source <(advise completion bash)",
	  "complete commands, options and pathologies in this shell" },
	{ 0 },
};

static const struct command completion = {
	.name = "completion",
	.operands = "bash|zsh",
	.least_operands = 1,
	.most_operands = 1,
	.summary = "print a script for a shell's tab completion",
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(completion);
