/* advise PROGRAM: measure, judge and report in one go. */
#include "cli/measuring.h"

static bool version;

/* Returns the exit status, or a negative errno. */
static int report_on(struct output *output, const struct recording *recording)
{
	struct advice *advice;
	int status = advising_judge(&advice, recording);

	if (status)
		return output_close(output, status);
	status = output_close(output, advising_report(output->stream, advice, recording));
	if (status < 0 && output->path) {
		/* The run may have been long: what the file could not take is not thrown away. */
		advising.format = FORMAT_TEXT;
		advising_report(stderr, advice, recording);
	}
	advice_free(advice);
	return status >= 0 && recording->exit_status > 0 && !recording->attached
		       ? recording->exit_status
		       : status;
}

static int run(int n, char **command)
{
	struct recording *recording = NULL;
	struct output output;

	(void)n;
	if (version) {
		puts("advise (pmu-advise) " ADVISE_VERSION);
		return 0;
	}

	int status = measuring_check(command);

	if (!status)
		status = advising_begin();
	if (!status)
		status = output_open(&output, advising.output_path, stderr);
	if (status)
		return advising_end(status);
	status = measuring_run(&recording, command, true);
	if (status)
		output_close(&output, -1);
	else
		status = report_on(&output, recording);
	recording_free(recording);
	return advising_end(status);
}

static const struct command_option options[] = {
	OPTIONS_MEASURING,
	OPTIONS_REPORTING,
	{ "version", 'V', NULL, "show the version", option_bool, .target = &version },
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise ./app input.txt", "run a program once and get advice" },
	{ "advise -p 4242 --duration 10", "watch a running process for ten seconds" },
	{ "advise -o advice.html sh -c 'sort big | uniq -c'",
	  "follow a whole pipeline, and write a web page" },
	{ "advise --baseline known.json ./bench", "in CI: fail on new findings only" },
	{ 0 },
};

static const struct command run_command = {
	.name = "",
	.operands = "[--] PROGRAM [ARG...]",
	.most_operands = INT_MAX,
	.summary = "run a program once, then say what slows it down and how to fix that",
	.description =
		"The program keeps its stdin, stdout and stderr; the advice follows on stderr. A first word that contains / or follows -- is always the program.\n"
		"The exit status is the program's own; 1 if that is 0 and a denied finding fired; 125 if advise itself fails; 126 if the program cannot be run, and 127 if it is not found.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(run_command);
