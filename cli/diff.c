/* advise diff: did the fix work? */
#include "report/diff.h"
#include "cli/advising.h"
#include "workflow/compare.h"

static struct compare_request request = { .judging = JUDGING_DEFAULTS };
static struct reporting reporting = { .format = FORMAT_BY_NAME };

static int run(G_GNUC_UNUSED int n, char **paths)
{
	struct comparison comparison = { 0 };
	struct output output;
	int err = output_open(&output, reporting.path, stdout);

	if (err)
		return err;
	request.before_path = paths[0];
	request.after_path = paths[1];
	err = compare_runs(&request, &to_stderr, &comparison);
	if (!err) {
		if (reporting_format(&reporting) == FORMAT_JSON)
			diff_print_json(output.stream, &comparison.diff);
		else
			diff_print_text(output.stream, &comparison.diff, reporting.verbose);
		reporting_say_doubts(comparison.before, paths[0]);
		reporting_say_doubts(comparison.after, paths[1]);
	}
	comparison_clear(&comparison);
	return output_close(&output, err ? err : outcome_status(comparison.outcome));
}

static const struct command_option options[] = {
	OPTION_FORMAT(reporting.format),
	OPTION_OUTPUT(reporting.path),
	{ "verbose", 'v', NULL, "list every function, not just those that changed most",
	  option_bool, .target = &reporting.verbose },
	OPTIONS_JUDGING(request.judging),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise diff before.rec after.rec", "see whether a fix worked, and what it gained" },
	{ "advise diff -D all main.json branch.json", "fail if a finding came" },
	{ 0 },
};

static const struct command diff_command = {
	.name = "diff",
	.operands = "BEFORE_FILE AFTER_FILE",
	.least_operands = 2,
	.most_operands = 2,
	.summary =
		"show which findings went, stayed and came, and which functions got faster or slower",
	.description =
		"Each file is a recording or a JSON report. A function whose change is within the sampling error is marked `same`. -D applies to the findings that came.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(diff_command);
