#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/wrap.h"
#include "report/text/printer.h"
#include "report/trials.h"

#define PLAIN_NAME "as it is"

enum {
	WIDEST_NAME = 24,
	VERDICT_COLUMNS = sizeof("unavailable"),
	SPEEDUP_COLUMNS = sizeof("1.00x (1.00x to 1.00x)"),
};

/* The caller g_free()s what these return. */
static char *seconds_words(double seconds)
{
	if (seconds < 1)
		return g_strdup_printf("%.*f ms", seconds < 0.01, 1000 * seconds);
	return g_strdup_printf("%.*f s", seconds < 100 ? 2 : 0, seconds);
}

static char *memory_words(struct peak_memory peak)
{
	return g_strdup_printf("%s%.0f MiB", peak.at_most ? "<" : "",
			       ceil((double)peak.bytes / (1 << 20)));
}

static char *speedup_words(struct speedup speedup, const char *between)
{
	if (isnan(speedup.expected))
		return g_strdup("");
	return g_strdup_printf("%.2fx%s (%.2fx to %.2fx)", speedup.expected, between, speedup.low,
			       speedup.high);
}

/* Returns the columns used. */
static size_t print_cell(const struct printer *printer, const char *colour, const char *text,
			 size_t width)
{
	size_t columns = printer_paint(printer, colour, text), filled = MAX(columns, width) + 1;

	fprintf(printer->stream, "%*s", (int)(filled - columns), "");
	return filled;
}

static void print_row(const struct printer *printer, const struct entrant *entrant, size_t width)
{
	const struct attempt *result = &entrant->result;
	const char *name = entrant->recipe.n ? entrant->recipe.at[0]->name : PLAIN_NAME;
	struct speedup speedup = gain_speedup(&entrant->gain);
	/* Among many remedies, a range that is just above 1 is no proof. */
	bool unsure =
		result->verdict == TRIAL_OPEN || (result->verdict == TRIAL_SAME && speedup.low > 1);
	const char *verdict = !entrant->recipe.n ? ""
			      : unsure		 ? "unsure"
						 : trial_verdict_name(result->verdict);
	size_t column = print_cell(printer, "0", name, width);

	if (column > width + 1)
		fprintf(printer->stream, "\n%*s", (int)width + 1, "");
	column = width + 1 +
		 print_cell(printer,
			    result->verdict == TRIAL_FASTER ? GREEN
			    : entrant_is_out(entrant)	    ? YELLOW
							    : "0",
			    verdict, VERDICT_COLUMNS);
	if (*result->reason) {
		wrap_print(printer->stream, result->reason, column, column, printer->style->width);
		return;
	}

	g_autofree char *range = speedup_words(speedup, "");
	g_autofree char *seconds = seconds_words(result->seconds);
	g_autofree char *memory = memory_words(result->peak);

	fprintf(printer->stream, "%-*s %8s %9s %5u\n", SPEEDUP_COLUMNS, range, seconds, memory,
		entrant->runs);
}

static void print_rows(const struct printer *printer, const struct trials *trials)
{
	size_t width = strlen(PLAIN_NAME);

	ARRAY_EACH(trial, trials->singles) {
		g_autofree char *name = text_printable(trial->entrant.recipe.at[0]->name);

		if (text_columns(name) <= WIDEST_NAME)
			width = MAX(width, text_columns(name));
	}
	width++;

	g_autofree char *headings =
		g_strdup_printf("%-*s %-*s %-*s %8s %9s %5s", (int)width, "remedy", VERDICT_COLUMNS,
				"verdict", SPEEDUP_COLUMNS, "speed-up", "time", "memory", "runs");

	printer_paint(printer, BOLD, headings);
	fputc('\n', printer->stream);
	if (trials->plain.entrant.runs)
		print_row(printer, &trials->plain.entrant, width);
	ARRAY_EACH(trial, trials->singles)
		print_row(printer, &trial->entrant, width);
	fputc('\n', printer->stream);
}

static void print_best(const struct printer *printer, const struct trials *trials)
{
	const struct entrant *best = &trials->best.entrant;
	g_autoptr(GString) text = g_string_new(NULL);
	g_autofree char *speedup = speedup_words(gain_speedup(&best->gain), " faster");
	g_autofree char *seconds_before = seconds_words(trials->beside.seconds);
	g_autofree char *seconds = seconds_words(best->result.seconds);
	g_autofree char *memory_before = memory_words(trials->beside.peak);
	g_autofree char *memory = memory_words(best->result.peak);
	g_autofree char *command = trial_command(&trials->best);

	g_string_printf(text, "%s with ", speedup);
	for (size_t i = 0; i < best->recipe.n; i++)
		g_string_append_printf(text, "%s%s", i ? " and " : "", best->recipe.at[i]->text);
	printer_labelled(printer, 0, GREEN, "best", text->str);
	printer_remarkf(printer, trials->confirmed ? "measured" : "not measured again",
			"from %s to %s, and from %s to %s of peak memory, in %zu %sruns of each",
			seconds_before, seconds, memory_before, memory, best->gain.rounds,
			trials->confirmed ? "fresh " : "");
	/* Neither wrapped nor indented, so that it can be pasted. Its quoting has made it safe. */
	fprintf(printer->stream, "\n%s\n\n", command);
	for (size_t i = 0; i < best->recipe.n; i++)
		if (best->recipe.at[i]->caution)
			printer_labelled(printer, 0, YELLOW, "caution",
					 best->recipe.at[i]->caution);
}

/* Those with one reason share a line, where the first of them would be. */
static void print_not_tried(const struct printer *printer, const struct trials *trials,
			    const struct remedy *first)
{
	g_autoptr(GString) names = g_string_new(NULL);

	ARRAY_EACH(remedy, trials->remedies) {
		if (trials_find(trials, remedy) ||
		    strcmp(trials_excuse(remedy), trials_excuse(first)) != 0)
			continue;
		if (remedy < first)
			return;
		g_string_append_printf(names, "%s%s", names->len ? ", " : "", remedy->name);
	}
	printer_remarkf(printer, "not tried", "%s: %s", names->str, trials_excuse(first));
}

static void print_summary(const struct printer *printer, const struct trials *trials)
{
	size_t left_out = trials->remedies.n - trials->singles.n;
	g_autofree char *seconds = seconds_words(trials->seconds);
	g_autoptr(GString) text =
		g_string_new(trials->stop == TRIALS_INTERRUPTED ? "interrupted after "
			     : trials->stop			? "the budget ran out after "
								: "");

	g_string_append_printf(text, "%u run%s", trials->runs, trials->runs == 1 ? "" : "s");
	if (trials->builds)
		g_string_append_printf(text, " and %u build%s", trials->builds,
				       trials->builds == 1 ? "" : "s");
	g_string_append_printf(text, " in %s", seconds);
	if (left_out && !printer->style->verbose)
		g_string_append_printf(text, "; %zu not tried (see -v)", left_out);
	wrap_print(printer->stream, text->str, 0, 2, printer->style->width);
}

void trials_print_text(FILE *stream, const struct trials *trials, const struct text_style *style)
{
	const struct printer printer = { stream, .style = style };

	if (trials->singles.n)
		print_rows(&printer, trials);
	if (trials->best.entrant.recipe.n)
		print_best(&printer, trials);
	else
		printer_remark(&printer, "no winner",
			       trials->fell_short
				       ? "the best was not surely faster when it was measured again"
			       : trials->singles.n ? "nothing that was tried is surely faster"
						   : "nothing was tried");
	ARRAY_EACH(note, trials->notes)
		printer_remark(&printer, "note", *note);
	ARRAY_EACH(remedy, trials->remedies)
		if (style->verbose && !trials_find(trials, remedy))
			print_not_tried(&printer, trials, remedy);
	print_summary(&printer, trials);
}
