/* advise rank: which events, and which combinations of them, indicate a pathology best. */
#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "cli/options.h"
#include "cli/output.h"
#include "collector/pmu/enumerate.h"
#include "report/rank/rank_report.h"
#include "workflow/lookup.h"
#include "workflow/stored_sweep.h"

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
static const char *path, *cpu_id;
static unsigned top, sources = SOURCE_ALL;

/* The sweep may hold pathologies of a user's library, which the catalogue does not know now. */
static int find_pathology(const struct sweep *sweep, const char *word, const char **name)
{
	const struct pathology *known = NULL;
	int err = pathology_lookup(word, &known);

	ARRAY_EACH(row, sweep->rows) {
		*name = row->pathology;
		if (row->role == ROLE_FAULT &&
		    !g_ascii_strcasecmp(*name, known ? known->name : word))
			return 0;
	}
	return !known ? err
		      : error_set(-ENOENT, "the sweep has no kernel of %s; run `advise collect`",
				  known->name);
}

/* Scaled by zero, an event varies nowhere and is not ranked, but can still be a denominator. */
static void leave_out_other_sources(struct sweep *sweep)
{
	ARRAY_EACH(event, sweep->events)
		if (!(event->source & sources))
			event->scale = 0;
}

static size_t events_to_show(bool one_pathology)
{
	if (top)
		return top;
	if (format == RANK_JSON || format == RANK_CSV)
		return SIZE_MAX;
	return one_pathology ? TOP_FOR_ONE : TOP_FOR_EACH;
}

static int print_rankings(FILE *out, const struct sweep *sweep, const char *pathology)
{
	struct rankings *rankings = rankings_new(sweep, format == RANK_HTML ? NULL : pathology);
	struct rank_report report = { rankings, .top = events_to_show(pathology),
				      .selectors = g_new(char *, sweep->events.n + 1) };
	int err = 0;

	ARRAY_EACH(ranking, *rankings)
		if (!g_strcmp0(ranking->pathology, pathology))
			report.only = ranking;
	for (size_t e = 0; e < sweep->events.n; e++)
		report.selectors[e] = pmu_selector(&sweep->events.at[e]);
	if (!rankings->n)
		err = error_set(-ENOENT,
				"the sweep has no kernel with a fault; run `advise collect`");
	else if (format == RANK_HTML)
		err = rank_print_html(out, &report);
	else if (format == RANK_CSV)
		rank_print_csv(out, &report);
	else
		(format == RANK_JSON ? rank_print_json : rank_print_text)(out, &report);
	texts_free(report.selectors, sweep->events.n);
	g_free(report.selectors);
	rankings_free(rankings);
	return err;
}

static int run(int n_operands, char **operands)
{
	struct sweep *sweep = NULL;
	const char *pathology = NULL;
	struct output output;
	int err = output_open(&output, path, stdout);

	if (err)
		return err;
	err = stored_sweep_read(cpu_id, &sweep);
	/* A misspelt name is the first thing to mend. */
	if (err && n_operands && pathology_lookup(operands[0], &(const struct pathology *){ NULL }))
		err = -ENOENT;
	if (!err && n_operands)
		err = find_pathology(sweep, operands[0], &pathology);
	if (!err) {
		leave_out_other_sources(sweep);
		err = print_rankings(output.stream, sweep, pathology);
	}
	sweep_free(sweep);
	return output_close(&output, err);
}

static const struct command_option options[] = {
	OPTION_UNSIGNED("top", "N", top, 1, 1000000, "show the best N events of a pathology"),
	OPTION_SOURCES(sources),
	OPTION_CPU(cpu_id),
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
