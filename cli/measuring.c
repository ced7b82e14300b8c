#include "cli/measuring.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

static void announce(void *context)
{
	const struct measuring_request *request = context;

	if (request->pid && !request->duration && isatty(STDERR_FILENO))
		error_print("watching process %u; press Ctrl-C to finish", request->pid);
}

static void do_nothing(int number)
{
	(void)number;
}

/* Unlike an ignored signal, a handled one is back at its default in the program. */
static void survive(int number)
{
	struct sigaction inherited;

	if (!sigaction(number, NULL, &inherited) && inherited.sa_handler == SIG_DFL)
		sigaction(number,
			  &(struct sigaction){ .sa_handler = do_nothing, .sa_flags = SA_RESTART },
			  NULL);
}

void measuring_prepare(struct measuring_request *request, char *const *command)
{
	survive(SIGPIPE);
	survive(SIGXFSZ);
	request->command = command;
	request->ready = announce;
	request->context = request;
}

int measuring_failure(const struct measuring_request *request, int err, int exit_status)
{
	if (exit_status != EXIT_NOT_RUNNABLE && exit_status != EXIT_NOT_FOUND)
		return err;

	const char *program = *request->command;
	bool not_in_path = exit_status == EXIT_NOT_FOUND && !strchr(program, '/');
	const char *meant = not_in_path ? command_nearest(program) : NULL;

	if (not_in_path && g_file_test(program, G_FILE_TEST_IS_REGULAR))
		error_print("`%s` is not in PATH; write `./%s` for the one in this folder", program,
			    program);
	else if (exit_status == EXIT_NOT_FOUND && strchr(program, ' ') && !request->command[1] &&
		 !g_file_test(program, G_FILE_TEST_EXISTS))
		error_print(
			"there is no program `%s`; if that is a command line, leave out the quotes or put `sh -c` before it",
			program);
	else if (meant && !command_find(program))
		error_print(
			"`%s` is neither a command nor a program in PATH; did you mean `advise %s`?",
			program, meant);
	else
		error_print("%s", error_text());
	return exit_status;
}
