/* advise rank: which events, and which combinations of them, indicate a pathology best. */
#include "workflow/rank.h"
#include "cli/options.h"
#include "cli/output.h"
#include "report/rank/rank_report.h"

enum {
	TOP_FOR_ONE = 10,
	TOP_FOR_EACH = 3,
};

static enum {
	RANK_TEXT,
	RANK_JSON,
	RANK_CSV,
	RANK_HTML
} format;
static struct rank_request request = { .sources = SOURCE_ALL };
static const char *path;
static unsigned top;

static size_t events_to_show(bool one_pathology)
{
	if (top)
		return top;
	if (format == RANK_JSON || format == RANK_CSV)
		return SIZE_MAX;
	return one_pathology ? TOP_FOR_ONE : TOP_FOR_EACH;
}

static int print_rankings(FILE *out, const struct rank_result *result)
{
	const struct rank_report report = { result->rankings, result->asked,
					    events_to_show(result->asked), result->selectors.at };

	if (format == RANK_HTML)
		return rank_print_html(out, &report);
	if (format == RANK_CSV)
		rank_print_csv(out, &report);
	else
		(format == RANK_JSON ? rank_print_json : rank_print_text)(out, &report);
	return 0;
}

static int run(G_GNUC_UNUSED int n, char **operands)
{
	struct rank_result result = { 0 };
	struct output output;
	int err = output_open(&output, path, stdout);

	if (err)
		return err;
	request.pathology = operands[0];
	request.with_others = format == RANK_HTML;
	err = rank_stored_sweep(&request, &result, &to_stderr);
	if (!err)
		err = print_rankings(output.stream, &result);
	rank_result_clear(&result);
	return output_close(&output, err);
}

static const struct command_option options[] = {
	OPTION_UNSIGNED("top", "N", top, 1, 1000000, "show the best N events of a pathology"),
	OPTION_SOURCES(request.sources),
	OPTION_CPU(request.cpu_id),
	OPTION_CHOICE("format", "FORMAT", format, "text|json|csv|html", "how to write the result"),
	OPTION_OUTPUT(path),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise rank", "see the best events of every pathology" },
	{ "advise rank false-sharing --sources pmu", "find the hardware counter to watch for it" },
	{ "advise rank --format html -o rank.html", "draw a heat map and scatter plots" },
	{ 0 },
};

static const struct command rank = {
	.name = "rank",
	.operands = "[PATHOLOGY]",
	.most_operands = 1,
	.summary = "list the events and combinations that indicate a pathology best",
	.description =
		"It reads the sweep that `advise collect` or `advise train` stored, and measures nothing. "
		"An event scores high if it follows that pathology and not the others.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(rank);
