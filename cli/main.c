/* Finds the command, parses its options and turns its result into an exit status. */
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/files.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/output.h"

static int dispatch(int argc, char **argv)
{
	const struct command *command = argc > 1 && *argv[1] ? command_find(argv[1]) : NULL;

	if (command) {
		argc--;
		argv++;
	} else {
		command = command_find("");
	}

	int first = options_parse(command, argc, argv);

	if (first < 0)
		return first;
	if (!first) {
		help_print(stdout, command);
		return 0;
	}

	/* `advise -v diff a b` could mean either, and must not run a program by surprise. */
	const char *word = argv[first];

	if (!*command->name && word && *word && command_find(word) &&
	    strcmp(argv[first - 1], "--") != 0)
		return error_set(
			-EINVAL,
			"`%s` is a command: put it before the options, or write `-- %s` for the program of that name",
			word, word);

	int err = command_check_files(command, argv + first);

	return err ? err : command->run(argc - first, argv + first);
}

/* A file of ours must not land on a standard descriptor that is closed. What holds its place can be
 * neither read nor written, and is closed again in a program that we start. */
static void hold_closed_descriptors(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0)
			open("/", O_PATH | O_CLOEXEC); // cppcheck-suppress leakReturnValNotUsed
}

int main(int argc, char **argv)
{
	hold_closed_descriptors();

	struct output standard = { .stream = stdout };
	int status = output_close(&standard, dispatch(argc, argv));

	if (status >= 0)
		return status;
	error_print("%s", *error_text() ? error_text() : g_strerror(-status));
	return EXIT_TROUBLE;
}
