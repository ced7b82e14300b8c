/* advise report: advice on recordings. */
#include "cli/advising.h"
#include "workflow/review.h"

static struct review_request request = { .judging = JUDGING_DEFAULTS };
static struct reporting reporting = { .format = FORMAT_BY_NAME };
static unsigned thread;

static int run(G_GNUC_UNUSED int n, char **paths)
{
	struct judged judged = { 0 };
	struct output output;
	int err = reporting_open(&reporting, &request.judging, &output, stdout);

	if (err)
		return err;
	request.paths = paths;
	request.output_path = output.path;
	request.part.thread = (int)thread;
	request.profile_only = reporting_is_profile(&reporting);
	err = review_recordings(&request, &to_stderr, &judged);
	if (!err)
		err = reporting_print(&reporting, output.stream, &judged);
	if (!err && judged.advice && (output.path || reporting_format(&reporting) != FORMAT_TEXT))
		reporting_say_doubts(judged.advice, NULL);
	judged_clear(&judged);
	return output_close(&output, err ? err : outcome_status(judged.outcome));
}

static const struct command_option options[] = {
	OPTION_DOUBLE("from", "SECONDS", request.part.from, 0, 1e7,
		      "leave out the run before this time"),
	OPTION_DOUBLE("to", "SECONDS", request.part.to, 0.001, 1e7,
		      "leave out the run after this time"),
	OPTION_UNSIGNED("thread", "ID", thread, 1, INT_MAX, "take only this thread"),
	OPTION_TEXT("process", "NAME", request.part.process,
		    "take only the processes of this name, or the one with this id"),
	OPTION_TEXT("function", "NAME", request.part.function,
		    "take only what runs under this function"),
	OPTIONS_REPORTING(reporting, request.judging),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise report app.rec", "advice on one recording" },
	{ "advise report run.*", "merge the ranks of a job, and see which have each finding" },
	{ "advise report --from 2 --function solve app.rec",
	  "only the solver, and without the first two seconds" },
	{ "advise report --format folded app.rec | flamegraph.pl >app.svg",
	  "hand the profile to another viewer" },
	{ "advise report -D all -o advice.sarif app.rec", "for code scanning; any finding fails" },
	{ 0 },
};

static const struct command report = {
	.name = "report",
	.operands = "FILE...",
	.least_operands = 1,
	.most_operands = INT_MAX,
	.summary = "give advice on recordings, merged if there are several",
	.description =
		"Shares and gains are of the part that --from, --to, --thread, --process and --function leave. If a thread, process or function is not in the recording, the message lists those that are.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(report);
