/* advise try: measure fixes that need no change to the source. */
#include <errno.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/progress.h"
#include "cli/measuring.h"
#include "report/trials.h"
#include "workflow/try.h"

/* `timeout` and some terminals send one request to stop twice. */
#define SAME_REQUEST_SECONDS 0.5

static struct try_request request = { .judging = JUDGING_DEFAULTS };
static struct reporting reporting = { .format = FORMAT_BY_NAME };
static struct progress bar;
static volatile sig_atomic_t ending_signal;

static int option_texts(const struct command_option *option, const char *text)
{
	struct text_list *texts = option->target;
	struct command_option one = *option;

	one.target = ARRAY_ADD(*texts);
	return option_text(&one, text);
}

static void ask_to_stop(int number)
{
	static double latest;
	int saved = errno;
	double now = clock_seconds();

	if (!ending_signal || now - latest > SAME_REQUEST_SECONDS)
		eventfd_write(request.stop_fd, 1);
	latest = now;
	ending_signal = number;
	errno = saved;
}

static int catch_signals(void)
{
	static const int numbers[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT };
	struct sigaction action = { .sa_handler = ask_to_stop, .sa_flags = SA_RESTART }, inherited;

	request.stop_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (request.stop_fd < 0)
		return error_set(-errno, "cannot open a descriptor: %m; raise `ulimit -n`");
	sigfillset(&action.sa_mask);
	for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
		if (!sigaction(numbers[i], NULL, &inherited) && inherited.sa_handler == SIG_DFL)
			sigaction(numbers[i], &action, NULL);
	return 0;
}

static void show_progress(const char *stage, double seconds_left)
{
	bar.title = stage;
	progress_estimate(&bar, seconds_left);
}

static void warn(G_GNUC_UNUSED void *context, const char *text)
{
	progress_erase(&bar);
	error_print("%s", text);
}

static void print(FILE *stream, const struct trials *trials)
{
	struct text_style style = text_style_for(stream);

	style.verbose = reporting.verbose;
	if (reporting_format(&reporting) == FORMAT_JSON)
		trials_print_json(stream, trials);
	else
		trials_print_text(stream, trials, &style);
}

static int run(G_GNUC_UNUSED int n, char **command)
{
	struct measuring_request measuring = { 0 };
	struct trials trials = { 0 };
	struct output output;
	int exit_status, status = catch_signals();

	if (!status)
		status = output_open(&output, reporting.path, stdout);
	if (status)
		return status;
	measuring_prepare(&measuring, command);
	request.command = command;
	request.progress = show_progress;
	bar = progress_start("", 0);
	status = try_remedies(&request, &(struct listener){ .warn = warn }, &trials, &exit_status);
	progress_erase(&bar);
	if (status) {
		status = measuring_failure(&measuring, output_close(&output, status), exit_status);
	} else {
		print(output.stream, &trials);
		status = output_close(&output, ending_signal ? 128 + ending_signal : 0);
		if (status < 0 && output.path) /* so many runs are not thrown away */
			print(stdout, &trials);
	}
	trials_clear(&trials);
	return status;
}

static const struct command_option options[] = {
	OPTION_TEXT("build", "CMD", request.build,
		    "try compiler flags too; CMD builds from clean and reads CFLAGS and the like"),
	{ "with", 0, "VAR=VALUE", "try this setting too; may be repeated", option_texts,
	  .target = &request.with },
	{ "against", 0, "CMD", "try this other command in place of any remedy; may be repeated",
	  option_texts, .target = &request.against },
	OPTION_FLAG("all", request.all, "try every remedy, whatever the program's costs"),
	OPTION_TEXT("only", "NAMES", request.only,
		    "try just these remedies, separated by commas; `with` names your own"),
	OPTION_TEXT("remedies", "FILE", request.remedy_file, "read more remedies from FILE"),
	OPTION_TEXT("prepare", "CMD", request.prepare, "run this before each run, to reset files"),
	OPTION_TEXT("check", "CMD", request.check,
		    "run this after each run, with the output on its stdin; it must succeed"),
	OPTION_FLAG("ignore-failure", request.ignore_failure,
		    "accept an exit status other than 0, if every run has it"),
	OPTION_DOUBLE("budget", "SECONDS", request.budget, 0.001, 1e7,
		      "take no longer than this in all"),
	OPTION_DOUBLE(
		"timeout", "SECONDS", request.timeout, 0.001, 1e7,
		"stop any run after so long (default: a remedy's, at 5 times the plain run and 3 s)"),
	OPTION_FORMAT(reporting.format),
	OPTION_OUTPUT(reporting.path),
	{ "verbose", 'v', NULL, "list the remedies that were not tried, and why", option_bool,
	  .target = &reporting.verbose },
	OPTIONS_MODEL(request.judging),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise try ./app input.txt", "measure other allocators, thread settings and the like" },
	{ "advise try --build 'make clean all' ./app",
	  "measure compiler flags and a profile-guided build too" },
	{ "advise try --against './new input.txt' ./old input.txt", "check a fix made by hand" },
	{ 0 },
};

static const struct command try_command = {
	.name = "try",
	.operands = "[--] PROGRAM [ARG...]",
	.least_operands = 1,
	.most_operands = INT_MAX,
	.summary = "run a program many times, to measure fixes that leave its source alone",
	.description =
		"It records the program, tries the remedies that its costs suggest, and prints what won, by how much, and the line to adopt. Every run gets the same stdin. A remedy that changes the output or the exit status never wins. Ctrl-C prints what is known, and leaves the program built as it was.\n"
		"The exit status is 0 whether or not a remedy won; 125 if the program or its build fails; 126 or 127 if it cannot be run; and 130 after Ctrl-C.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(try_command);
