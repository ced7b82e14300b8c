#include "report/advice_text.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "base/wrap.h"
#include "report/source.h"
#include "report/wording.h"

#define BOLD "1"
#define RED "1;31"
#define GREEN "1;32"
#define YELLOW "1;33"
#define BLUE "1;34"

#define NOTABLE_ABSTENTION 0.1

enum {
	FINDINGS_IN_FULL = 3,
	NAMES_LISTED = 8,
	LONGEST_QUOTE = 200, /* characters */
	TAB_WIDTH = 8,
};

struct page {
	FILE *stream;
	const struct text_style *style;
	const struct advice *advice;
	int gutter; /* columns for a line's number */
};

struct text_style text_style_for(FILE *stream)
{
	const char *forbidden = g_getenv("NO_COLOR");

	return (struct text_style){
		.colour = isatty(fileno(stream)) && !(forbidden && *forbidden) &&
			  g_strcmp0(g_getenv("TERM"), "dumb"),
		.width = wrap_width(stream),
	};
}

/* Returns the columns used. */
static size_t paint(const struct page *page, const char *colour, const char *text)
{
	g_autofree char *safe = text_printable(text);

	if (page->style->colour)
		fprintf(page->stream, "\033[%sm%s\033[0m", colour, safe);
	else
		fputs(safe, page->stream);
	return text_columns(safe);
}

/* "LABEL: text", wrapped, when the cursor is at column `start`. */
static void print_labelled(const struct page *page, size_t start, const char *colour,
			   const char *label, const char *text)
{
	size_t column = start + paint(page, colour, label) + 2;

	fputs(": ", page->stream);
	wrap_print(page->stream, text, column, start + 2, page->style->width);
}

static size_t print_margin(const struct page *page, const char *mark)
{
	fprintf(page->stream, "%*s ", page->gutter, "");
	return page->gutter + 1 + paint(page, BLUE, mark);
}

/* A line under a finding; or, when the gutter is 0, about the whole run. */
__attribute__((format(printf, 3, 4))) static void remark(const struct page *page, const char *label,
							 const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	print_labelled(page, page->gutter ? print_margin(page, "= ") : 0, BOLD, label, text);
}

static char *join(char *const *texts, size_t n, size_t most)
{
	GString *list = g_string_new(NULL);

	for (size_t i = 0; i < MIN(n, most); i++)
		g_string_append_printf(list, "%s%s", i ? ", " : "", texts[i]);
	if (n > most)
		g_string_append_printf(list, " and %zu more", n - most);
	return g_string_free(list, FALSE);
}

/* The first `bytes` of a source line as a terminal would lay them out. */
static char *lay_out(const char *line, size_t bytes)
{
	g_autofree char *part = g_strndup(line, bytes);
	g_auto(GStrv) pieces = g_strsplit(part, "\t", -1);
	GString *text = g_string_new(NULL);
	size_t column = 0;

	for (size_t i = 0; pieces[i]; i++) {
		g_autofree char *safe = text_printable(pieces[i]);
		size_t padding = i ? TAB_WIDTH - column % TAB_WIDTH : 0;

		g_string_append_printf(text, "%*s%s", (int)padding, "", safe);
		column += padding + text_columns(safe);
	}
	return g_string_free(text, FALSE);
}

static const char *level_colour(const struct finding *finding)
{
	return finding->level == LEVEL_DENY ? RED : YELLOW;
}

static void print_quote(const struct page *page, const struct finding *finding, const char *line,
			const char *data)
{
	size_t length = strlen(line), width = page->style->width;
	size_t mark = finding->place.column && finding->place.column <= length
			      ? finding->place.column - 1
			      : strspn(line, " \t");
	g_autofree char *whole = lay_out(line, length);
	g_autofree char *before = lay_out(line, mark);
	g_autofree char *number = g_strdup_printf("%*u |", page->gutter, finding->place.line);

	/* A line that is too long shows the part around the mark. */
	glong room = width ? (glong)width - page->gutter - 9 : LONGEST_QUOTE;
	glong characters = g_utf8_strlen(whole, -1),
	      marked = MIN(g_utf8_strlen(before, -1), characters);
	glong first = characters > room ? MAX(marked - room / 3, 0) : 0;
	glong last = MIN(first + room, characters);
	g_autofree char *shown = g_utf8_substring(whole, first, last);
	g_autofree char *lead = g_utf8_substring(whole, first, marked);
	size_t column = text_columns(lead) + (first ? 3 : 0);

	print_margin(page, "|");
	fputc('\n', page->stream);
	paint(page, BLUE, number);
	fprintf(page->stream, " %s%s%s\n", first ? "..." : "", shown,
		last < characters ? "..." : "");

	size_t start = print_margin(page, "|") + 1 + column + 2;

	fprintf(page->stream, " %*s", (int)column, "");
	paint(page, level_colour(finding), "^");
	fputs(data ? " " : "", page->stream);
	wrap_print(page->stream, data, start, width ? MIN(start, width / 2) : 0, width);
}

static void print_source(const struct page *page, const struct finding *finding)
{
	g_autofree char *data = wording_data(finding);
	struct source_file source;
	int err = source_file_load(&source, &finding->place);

	if (!err)
		print_quote(page, finding, source.lines[finding->place.line - 1], data);
	else if (data)
		remark(page, "data", "%s", data);
	if (err == -ESTALE)
		remark(page, "note",
		       "the source file has changed since the program was built, so it is not quoted");
	/* Code from a JIT has no file to rebuild. */
	if (!finding->place.file && g_strcmp0(finding->place.module, "[jit]"))
		remark(page, "note", "%s",
		       finding->place.function
			       ? "this code has no line information; build it with -g, or install its debug symbols"
			       : "this code is stripped; build it with -g and do not strip it, or install its debug symbols");
	source_file_clear(&source);
}

static void print_evidence(const struct page *page, const struct evidence *evidence)
{
	g_autofree char *words = wording_evidence(evidence);
	g_autoptr(GString) text = g_string_new(words);

	if (page->style->verbose) {
		g_string_append_printf(text, " (weight %.0f%%", 100 * evidence->weight);
		if (evidence->error > 0)
			g_string_append_printf(text, ", standard error %.2g", evidence->error);
		if (evidence->counted > 0 && evidence->counted < 0.995)
			g_string_append_printf(text, ", counted %.0f%% of the time",
					       100 * evidence->counted);
		g_string_append_c(text, ')');
	}
	remark(page, "evidence", "%s", text->str);
}

/* Whether the finding is in some other program than the one that was named, as under a shell. */
static bool is_in_child(const struct advice *advice, const struct finding *finding)
{
	if (!finding->process || !advice->command.n)
		return finding->process;

	g_autofree char *started = g_path_get_basename(advice->command.at[0]);
	g_autofree char *process = g_path_get_basename(finding->process);

	return strcmp(started, process) != 0;
}

static void print_heading(const struct page *page, const struct finding *finding)
{
	g_autofree char *label = g_strdup_printf(
		"%s[%s]", finding->level == LEVEL_DENY ? "error" : "warning", finding->pathology);
	g_autofree char *place = wording_place(finding);
	g_autoptr(GString) where = g_string_new(place);

	g_string_append_printf(where, ", %.0f%% of run time", 100 * finding->time_share);
	if (is_in_child(page->advice, finding))
		g_string_append_printf(where, ", in process %s", finding->process);
	print_labelled(page, 0, level_colour(finding), label, finding->headline);
	fprintf(page->stream, "%*s", page->gutter, "");
	paint(page, BLUE, "--> ");
	wrap_print(page->stream, where->str, page->gutter + 4, page->gutter + 4,
		   page->style->width);
}

static void print_particulars(const struct page *page, const struct finding *finding)
{
	bool verbose = page->style->verbose;
	g_autofree char *stack = join(finding->stack.at, finding->stack.n, SIZE_MAX);

	for (size_t i = 0; i < finding->evidence.n && (verbose || !i); i++)
		print_evidence(page, &finding->evidence.at[i]);
	if (verbose && finding->stack.n)
		remark(page, "stack", "%s", stack);
	if (finding->functions > 1)
		remark(page, "note", "it is spread over %zu functions; this is the worst",
		       finding->functions);
	if (finding->place_in_doubt)
		remark(page, "note",
		       "this event's samples skid, so the cause may lie shortly before this place");
	remark(page, "help", "%s", finding->help ? finding->help : "");
}

static void print_finding(struct page page, const struct finding *finding, bool in_full)
{
	g_autofree char *gain = wording_gain(page.advice, finding);
	g_autofree char *names = join(finding->found_in.at, finding->found_in.n,
				      page.style->verbose ? SIZE_MAX : NAMES_LISTED);

	page.gutter = MAX(snprintf(NULL, 0, "%u", finding->place.line), 2);
	print_heading(&page, finding);
	if (in_full)
		print_source(&page, finding);
	remark(&page, "gain", "%s", gain);
	if (finding->found_in.n)
		remark(&page, "found in", "%zu of %zu recordings: %s", finding->found_in.n,
		       page.advice->recordings, names);
	if (finding->in_baseline)
		remark(&page, "note", "it is in the baseline");
	if (in_full)
		print_particulars(&page, finding);
	fputc('\n', page.stream);
}

static void print_ending(const struct page *page)
{
	const struct advice *advice = page->advice;

	if (advice->signal)
		remark(page, "note",
		       "the program was ended by signal %d (%s); this covers the run until then",
		       advice->signal, g_strsignal(advice->signal));
	else if (advice->exit_status > 0)
		remark(page, "note", "the program exited with status %d", advice->exit_status);
}

static void print_notes(const struct page *page, size_t shortened)
{
	const struct advice *advice = page->advice;

	print_ending(page);
	ARRAY_EACH(note, advice->notes)
		remark(page, "note", "%s", *note);
	if (!g_strcmp0(advice->model_origin, "shipped"))
		remark(page, "note",
		       "judged by the shipped model; `advise train` fits one to this machine");
	else if (page->style->verbose)
		remark(page, "note", "judged by the %s model of %s", advice->model_origin,
		       advice->model_cpu);
	if (page->style->verbose)
		remark(page, "note", "%.0f samples in %.2f s, at access level %s", advice->samples,
		       advice->seconds, access_name(advice->access));
	if (!advice->too_few_samples && advice->abstained_share >= NOTABLE_ABSTENTION)
		remark(page, "note",
		       "%.0f%% of the time went unjudged: too thinly sampled, or unlike the code that the model knows",
		       100 * advice->abstained_share);
	if (shortened)
		remark(page, "note", "--verbose shows every finding in full");
}

static void print_coverage(const struct page *page)
{
	const struct advice *advice = page->advice;
	g_autofree char *names = join(advice->ruled_out.at, advice->ruled_out.n, SIZE_MAX);

	if (advice->ruled_out.n && (page->style->verbose || !advice->findings.n))
		remark(page, "ruled out", "%s", names);
	if (page->style->verbose)
		ARRAY_EACH(unchecked, advice->not_checked)
			remark(page, "not checked", "%s: %s", unchecked->pathology,
			       unchecked->reason);
}

static void print_summary(const struct page *page)
{
	const struct advice *advice = page->advice;
	size_t n = advice->findings.n;
	bool judged = n || advice->ruled_out.n;
	g_autofree char *count = n ? g_strdup_printf("%zu finding%s", n, n == 1 ? "" : "s")
				   : g_strdup(judged ? "no findings" : "no verdict");
	g_autoptr(GString) rest = g_string_new(NULL);

	if (advice->recordings > 1)
		g_string_append_printf(rest, " in %zu recordings", advice->recordings);
	if (advice->allowed)
		g_string_append_printf(rest, "; %zu allowed", advice->allowed);
	if (advice->hidden)
		g_string_append_printf(rest, "; %zu too small to show (see --least-gain)",
				       advice->hidden);
	g_string_append_printf(rest, "; %zu %s ruled out", advice->ruled_out.n,
			       advice->ruled_out.n == 1 ? "pathology" : "pathologies");
	if (advice->not_checked.n)
		g_string_append_printf(rest, "; %zu not checked (run `advise doctor`)",
				       advice->not_checked.n);
	wrap_print(page->stream, rest->str, paint(page, !n && judged ? GREEN : BOLD, count), 2,
		   page->style->width);
}

void report_text(FILE *stream, const struct advice *advice, const struct text_style *style)
{
	const struct page page = { stream, style, advice, 0 };
	size_t shortened = 0;

	for (size_t i = 0; i < advice->findings.n; i++) {
		const struct finding *finding = &advice->findings.at[i];
		bool in_full =
			style->verbose || i < FINDINGS_IN_FULL || finding->level == LEVEL_DENY;

		print_finding(page, finding, in_full);
		shortened += !in_full;
	}
	print_notes(&page, shortened);
	if (advice->too_few_samples) {
		g_autofree char *text = g_strdup_printf(
			"%.0f in %.2f s of CPU time, so nothing was checked; give the program more work",
			advice->samples, advice->cpu_seconds);

		print_labelled(&page, 0, YELLOW, "too few samples", text);
		return;
	}
	print_coverage(&page);
	print_summary(&page);
}
