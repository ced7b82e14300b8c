/* advise events: what exists, what opens, and why the rest does not. */
#include "report/events.h"
#include "cli/options.h"
#include "cli/output.h"
#include "workflow/events.h"

static struct events_request request = { .sources = SOURCE_ALL };
static enum format format;
static const char *path;
static bool all;

static int run(G_GNUC_UNUSED int n, char **operands)
{
	struct event_offer offer = { 0 };
	struct output output;
	int err = output_open(&output, path, stdout);

	if (err)
		return err;
	request.word = operands[0];
	events_try(&request, &offer);
	if (format == FORMAT_JSON)
		events_print_json(output.stream, &offer);
	else
		events_print_text(output.stream, &offer, all || request.word);
	event_offer_clear(&offer);
	return output_close(&output, 0);
}

static const struct command_option options[] = {
	OPTION_FLAG("all", all, "also list each event that does not open"),
	OPTION_FLAG("uncore", request.uncore, "include the events that count a whole socket"),
	OPTION_SOURCES(request.sources),
	OPTION_FORMAT(format),
	OPTION_OUTPUT(path),
	{ 0 },
};

static const struct command_example examples[] = {
	{ "advise events", "list what can be counted here" },
	{ "advise events branch", "only the events with `branch` in their name" },
	{ 0 },
};

static const struct command events = {
	.name = "events",
	.operands = "[WORD]",
	.most_operands = 1,
	.summary = "list the events that can be counted, and why the others cannot",
	.description = "Opens each event once. An event is shown as `perf stat -e` takes it. One "
		       "that opens may still count nothing; `advise collect` finds out.",
	.options = options,
	.examples = examples,
	.run = run,
};
COMMAND_REGISTER(events);
