/* advise report: advice on recordings. */
#include "advisor/merge.h"
#include "base/error.h"
#include "cli/advising.h"
#include "db/recording_file.h"

/* On success the caller frees both results. */
static int judge_file(const char *path, struct recording **recording, struct advice **advice)
{
	int err = recording_load(recording, path);

	if (err)
		return err;
	err = advising_judge(advice, *recording);
	if (err)
		recording_free(*recording);
	return err ? error_set(err, "cannot judge %s: %s", path, error_text()) : 0;
}

static int report_one(FILE *stream, const char *path)
{
	struct recording *recording;
	struct advice *advice;
	int status = judge_file(path, &recording, &advice);

	if (status)
		return status;
	status = advising_report(stream, advice, recording);
	advice_free(advice);
	recording_free(recording);
	return status;
}

static int report_many(FILE *stream, char **paths)
{
	struct merge merge = { 0 };
	int status = 0;

	for (; *paths && !status; paths++) {
		struct recording *recording;
		struct advice *advice;

		status = judge_file(*paths, &recording, &advice);
		if (!status) {
			recording_free(recording);
			merge_add(&merge, advice, *paths);
		}
	}

	struct advice *merged = merge.advice ? merge_finish(&merge) : NULL;

	if (!status)
		status = advising_report(stream, merged, NULL);
	advice_free(merged);
	return status;
}

static int run(int n, char **paths)
{
	struct output output;
	int status = output_check_apart(advising.output_path, paths);

	if (!status)
		status = advising_begin();
	if (!status)
		status = output_open(&output, advising.output_path, stdout);
	if (!status)
		status = output_close(&output, n == 1 ? report_one(output.stream, *paths)
						      : report_many(output.stream, paths));
	return advising_end(status);
}

static const struct command_option options[] = {
	OPTIONS_REPORTING,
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
