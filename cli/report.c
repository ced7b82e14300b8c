/* advise report: advice on recordings. */
#include "cli/advising.h"
#include "workflow/review.h"

static struct review_request request = { .judging = JUDGING_DEFAULTS };
static struct reporting reporting = { .format = FORMAT_BY_NAME };

static int run(G_GNUC_UNUSED int n, char **paths)
{
	struct judged judged = { 0 };
	struct output output;
	int err = output_open(&output, reporting.path, stdout);

	if (err)
		return err;
	request.paths = paths;
	request.output_path = output.path;
	err = review_recordings(&request, &to_stderr, &judged);
	if (!err)
		err = reporting_print(&reporting, output.stream, &judged);
	if (!err && (output.path || reporting_format(&reporting) != FORMAT_TEXT))
		reporting_say_doubts(judged.advice, NULL);
	judged_clear(&judged);
	return output_close(&output, err ? err : outcome_status(judged.outcome));
}

static const struct command_option options[] = {
	OPTIONS_REPORTING(reporting, request.judging),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise report app.rec", "advice on one recording" },
	{ "advise report run.*", "merge the ranks of a job, and see which have each finding" },
	{ "advise report -D all -o advice.sarif app.rec", "for code scanning; any finding fails" },
	{ 0 },
};

static const struct command report = {
	.name = "report",
	.operands = "FILE...",
	.least_operands = 1,
	.most_operands = INT_MAX,
	.summary = "give advice on recordings, merged if there are several",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(report);
