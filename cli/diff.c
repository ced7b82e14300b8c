/* advise diff: did the fix work? */
#include "report/diff.h"
#include "cli/advising.h"

static int compare(FILE *stream, struct advice *before, struct advice *after)
{
	struct diff diff;
	int status = 0;

	policy_apply(&advising.policy, before);
	policy_apply(&advising.policy, after);
	diff_init(&diff, before, after);
	if (advising.format == FORMAT_JSON)
		diff_print_json(stream, &diff);
	else
		diff_print_text(stream, &diff);
	ARRAY_EACH(change, diff.changes)
		if (change->kind == CHANGE_CAME && change->after->level == LEVEL_DENY)
			status = EXIT_DENIED;
	diff_clear(&diff);
	return status;
}

static int run(int n, char **paths)
{
	struct advice *before = NULL, *after = NULL;
	struct output output;
	int status = output_check_apart(advising.output_path, paths);

	(void)n;
	if (!status)
		status = advising_begin();
	if (!status)
		status = advising_load(&before, paths[0]);
	if (!status)
		status = advising_load(&after, paths[1]);
	if (!status)
		status = output_open(&output, advising.output_path, stdout);
	if (!status)
		status = output_close(&output, compare(output.stream, before, after));
	advice_free(before);
	advice_free(after);
	return advising_end(status);
}

static const struct command_option options[] = {
	OPTION_FORMAT(advising.format),
	OPTION_OUTPUT(advising.output_path),
	OPTIONS_JUDGING,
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
	.summary = "show which findings went, stayed and came, and what was gained",
	.description =
		"Each file is a recording or a JSON report. -D applies to the findings that came.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(diff_command);
