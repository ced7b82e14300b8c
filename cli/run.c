/* advise PROGRAM: measure, judge and report in one go. */
#include "cli/measuring.h"
#include "workflow/inputs.h"

static struct run_request request = RUN_DEFAULTS;
static struct reporting reporting = { .format = FORMAT_BY_NAME };
static bool version;

/* Closes the output. Returns 0 or a negative errno. */
static int deliver(struct output *output, const struct judged *judged)
{
	int err = output->path ? inputs_check_recording(output->path, *judged->recordings.at) : 0;

	if (!err)
		err = reporting_print(&reporting, output->stream, judged);
	/* The program shares stderr, and keeps its own status whatever becomes of that. */
	if (!reporting.path)
		return 0;
	err = output_close(output, err);
	if (err && output->path) {
		/* The run may have been long: what the file could not take is not thrown away. */
		reporting.format = FORMAT_TEXT;
		reporting_print(&reporting, stderr, judged);
	} else {
		reporting_say_doubts(judged->advice, NULL);
	}
	return err;
}

static int run(G_GNUC_UNUSED int n, char **command)
{
	struct judged judged = { 0 };
	struct output output;
	int exit_status, status;

	if (version) {
		puts("advise (pmu-advise) " ADVISE_VERSION);
		return 0;
	}
	measuring_prepare(&request.measuring, command);
	status = reporting_open(&reporting, &request.judging, &output, stderr);
	if (status)
		return status;
	status = run_and_judge(&request, &to_stderr, &judged, &exit_status);
	if (status)
		status = measuring_failure(&request.measuring, output_close(&output, status),
					   exit_status);
	else
		status = deliver(&output, &judged);
	if (!status)
		status = exit_status > 0 ? exit_status : outcome_status(judged.outcome);
	judged_clear(&judged);
	return status;
}

static const struct command_option options[] = {
	OPTIONS_MEASURING(request.measuring),
	OPTIONS_REPORTING(reporting, request.judging),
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
		"The exit status is the program's own; 1 if that is 0 and a denied finding fired; 125 if advise itself fails, or if -D or --baseline was given and too little of a successful run could be judged; 126 if the program cannot be run, and 127 if it is not found.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(run_command);
