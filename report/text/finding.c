/* A finding, in the manner of a compiler's diagnostic. */
#include <string.h>

#include "base/wrap.h"
#include "profile/names.h"
#include "report/source.h"
#include "report/text/printer.h"
#include "report/wording.h"

#define ELLIPSIS "..."

enum {
	NAMES_LISTED = 8,
	PLACES_LISTED = 3,
	PLACES_LISTED_VERBOSELY = 12,
	LONGEST_QUOTE = 200, /* characters */
	QUOTE_MARGINS = sizeof(" | " ELLIPSIS ELLIPSIS) - 1,
};

static void print_quote(const struct printer *printer, const struct finding *finding,
			const char *line, const char *data)
{
	size_t length = strlen(line), width = printer->style->width;
	size_t mark = finding->place.column && finding->place.column <= length
			      ? finding->place.column - 1
			      : strspn(line, " \t");
	g_autofree char *whole = source_laid_out(line, length);
	g_autofree char *before = source_laid_out(line, mark);
	g_autofree char *number = g_strdup_printf("%*u |", printer->gutter, finding->place.line);

	/* A line that is too long shows the part around the mark. */
	glong room = width ? (glong)width - printer->gutter - QUOTE_MARGINS : LONGEST_QUOTE;
	glong characters = g_utf8_strlen(whole, -1),
	      marked = MIN(g_utf8_strlen(before, -1), characters);
	glong first = characters > room ? MAX(marked - room / 3, 0) : 0;
	glong last = MIN(first + room, characters);
	g_autofree char *shown = g_utf8_substring(whole, first, last);
	g_autofree char *lead = g_utf8_substring(whole, first, marked);
	size_t column = text_columns(lead) + (first ? strlen(ELLIPSIS) : 0);

	printer_paint(printer, BLUE, number);
	fprintf(printer->stream, " %s%s%s\n", first ? ELLIPSIS : "", shown,
		last < characters ? ELLIPSIS : "");

	size_t start = printer_margin(printer, "|") + column + strlen(" ^ ");

	fprintf(printer->stream, " %*s", (int)column, "");
	printer_paint(printer, level_colour(finding), "^");
	fputs(data ? " " : "", printer->stream);
	wrap_print(printer->stream, data, start, width ? MIN(start, width / 2) : 0, width);
}

static void print_source(const struct printer *printer, const struct finding *finding,
			 enum finding_form form)
{
	g_autofree char *data = wording_data(finding);
	struct source_file source;
	int err = source_file_load(&source, &finding->place);

	if (!err && form == FORM_FULL) {
		printer_margin(printer, "|");
		fputc('\n', printer->stream);
	}
	if (err)
		printer_remark(printer, "data", data);
	else
		print_quote(printer, finding, source.lines[finding->place.line - 1], data);
	printer_remark(printer, "note", source_file_excuse(err, &finding->place));
	source_file_clear(&source);
}

static void print_evidence(const struct printer *printer, const struct evidence *evidence)
{
	g_autofree char *words = wording_evidence(evidence);
	g_autoptr(GString) text = g_string_new(words);

	if (printer->style->verbose) {
		g_string_append_printf(text, "; weight %.0f%%", 100 * evidence->weight);
		if (evidence->error > 0)
			g_string_append_printf(text, ", standard error %.2g", evidence->error);
		if (evidence->counted > 0 && evidence->counted < ALWAYS_COUNTED)
			g_string_append_printf(text, ", counted %.0f%% of the time",
					       100 * evidence->counted);
	}
	printer_remark(printer, "evidence", text->str);
}

/* Whether the finding is in some other program than the one that was named, as under a shell, and
 * its place does not show which. */
static bool is_in_child(const struct advice *advice, const struct finding *finding)
{
	if (!finding->process || !advice->command.n)
		return finding->process;

	g_autofree char *started = g_path_get_basename(advice->command.at[0]);
	g_autofree char *process = g_path_get_basename(finding->process);
	g_autofree char *location = wording_location(&finding->place);

	return strcmp(started, process) != 0 && strcmp(location, process) != 0;
}

static char *short_place(const struct finding *finding)
{
	const char *path = finding->place.module;
	g_autofree char *module = path ? g_path_get_basename(path) : NULL;
	struct finding shown = *finding;

	shown.inlined = NULL;
	shown.place.module = module;
	return wording_place(&shown);
}

/* The short forms give the cost here, and so must say if it is not the place's alone. */
static char *describe_place(const struct advice *advice, const struct finding *finding,
			    enum finding_form form)
{
	g_autofree char *place = form > FORM_BRIEF ? wording_place(finding) : short_place(finding);
	g_autofree char *cost = wording_cost_briefly(advice, finding);
	GString *text = g_string_new(place);

	if (finding->callee && form > FORM_BRIEF)
		g_string_append_printf(text, ", calling `%s`", finding->callee);
	if (form <= FORM_BRIEF && finding_is_spread(finding))
		g_string_append(text, " and elsewhere");
	if (is_in_child(advice, finding))
		g_string_append_printf(text, ", in process %s", finding->process);
	if (form < FORM_BRIEF && finding->found_in.n)
		g_string_append_printf(text, ", in %zu of %zu recordings", finding->found_in.n,
				       advice->recordings);
	if (form <= FORM_BRIEF)
		g_string_append_printf(text, ": %s%s", cost,
				       finding->in_baseline ? ", in the baseline" : "");
	return g_string_free(text, FALSE);
}

static void print_stack(const struct printer *printer, const struct finding *finding)
{
	ARRAY(char *) names = { 0 };

	ARRAY_EACH(function, finding->stack)
		*ARRAY_ADD(names) = name_shorten(*function);

	g_autofree char *stack = texts_joined(names.at, names.n, SIZE_MAX);

	printer_remark(printer, "stack", names.n ? stack : NULL);
	ARRAY_FREE_TEXTS(names);
}

static void print_cost(const struct printer *printer, const struct finding *finding)
{
	bool verbose = printer->style->verbose;
	g_autofree char *cost = wording_cost(printer->advice, finding);
	g_autofree char *baseline = wording_baseline(finding);
	g_autofree char *places =
		wording_places(finding, verbose ? PLACES_LISTED_VERBOSELY : PLACES_LISTED);

	printer_remark(printer, "cost", cost);
	if (finding_is_spread(finding) || (verbose && finding->places.n > 1))
		printer_remark(printer, "places", places);
	printer_remark(printer, "note", baseline);
}

static void print_grounds(const struct printer *printer, const struct finding *finding)
{
	bool verbose = printer->style->verbose;

	for (size_t i = 0; i < finding->evidence.n && (verbose || !i); i++)
		print_evidence(printer, &finding->evidence.at[i]);
	if (!finding->evidence.n)
		printer_remark(printer, "evidence",
			       "no one event is unusual, only their combination");
	if (verbose) {
		printer_remarkf(printer, "confidence", "%.2f", finding->confidence);
		print_stack(printer, finding);
	}
	if (finding->place_in_doubt)
		printer_remark(
			printer, "note",
			"this event's samples skid, so the cause may lie shortly before this place");
}

static void print_recordings(const struct printer *printer, const struct finding *finding)
{
	ARRAY(char *) shown = { 0 };

	ARRAY_EACH(path, finding->found_in)
		*ARRAY_ADD(shown) = g_strdup(path_shown(*path));

	g_autofree char *names =
		texts_joined(shown.at, shown.n, printer->style->verbose ? SIZE_MAX : NAMES_LISTED);

	if (shown.n)
		printer_remarkf(printer, "found in", "%zu of %zu recordings: %s", shown.n,
				printer->advice->recordings, names);
	ARRAY_FREE_TEXTS(shown);
}

/* What stands between the headline and the help. */
static void print_body(const struct printer *printer, const struct finding *finding,
		       const char *place, enum finding_form form)
{
	fprintf(printer->stream, "%*s", printer->gutter, "");

	size_t column = printer->gutter + printer_paint(printer, BLUE, "--> ");

	wrap_print(printer->stream, place, column, column, printer->style->width);
	if (form >= FORM_COMPACT) {
		print_source(printer, finding, form);
		print_cost(printer, finding);
	}
	print_recordings(printer, finding);
	if (form >= FORM_TIGHT)
		print_grounds(printer, finding);
}

void print_finding(struct printer printer, const struct finding *finding, enum finding_form form)
{
	g_autofree char *label = g_strdup_printf(
		"%s[%s]", finding->level == LEVEL_DENY ? "error" : "warning", finding->pathology);
	g_autofree char *place = describe_place(printer.advice, finding, form);

	printer_labelled(&printer, 0, level_colour(finding), label,
			 form < FORM_BRIEF ? place : finding->headline);
	printer.gutter = MAX(snprintf(NULL, 0, "%u", finding->place.line), 2);
	if (form >= FORM_BRIEF)
		print_body(&printer, finding, place, form);
	if (form >= FORM_HELP)
		printer_remark(&printer, "help", finding->help);
}
