/* The lines around a finding, each with its share of the time. */
#include <errno.h>
#include <string.h>

#include "report/html/page.h"
#include "report/source.h"

#define CONTEXT_LINES 4
#define LINE_BYTES_MAX 400

/* A stack counts for the line if any of its frames is there: a call costs what it calls. */
static double line_share(const struct recording *recording, const char *file, unsigned line)
{
	double here = 0, total = 0;

	ARRAY_EACH(stack, recording->stacks) {
		total += stack->running;
		ARRAY_EACH(index, stack->frames) {
			const struct frame *frame = &recording->frames.at[*index];

			if (frame->line == line && !g_strcmp0(frame->file, file)) {
				here += stack->running;
				break;
			}
		}
	}
	return total > 0 ? here / total : 0;
}

static void print_code(FILE *out, const char *text, size_t length)
{
	g_autofree char *piece = g_strndup(text, length);
	g_auto(GStrv) cells = g_strsplit(piece, "\t", -1);

	for (char **cell = cells; *cell; cell++) {
		if (cell != cells)
			fputc('\t', out);
		html_printf(out, "%s", *cell);
	}
}

/* Marks the word or sign at `column`, which counts bytes from 1; 0 marks nothing. */
static void print_marked(FILE *out, const char *text, unsigned column)
{
	size_t length = strnlen(text, LINE_BYTES_MAX);
	size_t start = column && column <= length ? column - 1 : length, end = start;

	while (end < length && (g_ascii_isalnum(text[end]) || text[end] == '_' || text[end] & 0x80))
		end++;
	end += end == start && end < length;
	print_code(out, text, start);
	if (start < end) {
		fputs("<mark>", out);
		print_code(out, text + start, end - start);
		fputs("</mark>", out);
	}
	print_code(out, text + end, length - end);
	if (text[length])
		fputs("…", out);
}

static void print_line(const struct page *page, const struct frame *place, unsigned line,
		       const char *text)
{
	double share = page->recording ? line_share(page->recording, place->file, line) : 0;

	html_printf(page->out, "<tr%s><td class=\"number heat\" style=\"--share:%.0f%%\">",
		    line == place->line ? " class=guilty" : "", 100 * share);
	if (share >= 0.005)
		html_printf(
			page->out,
			"<span title=\"Share of the running time. Samples land just behind a slow instruction.\">%.0f%%</span>",
			100 * share);
	html_printf(page->out, "</td><td class=\"number muted\">%u</td><td><code>", line);
	print_marked(page->out, text, line == place->line ? place->column : 0);
	fputs("</code></td></tr>\n", page->out);
}

void page_source(const struct page *page, const struct finding *finding)
{
	const struct frame *place = &finding->place;
	struct source_file source;
	int err = source_file_load(&source, place);

	if (!err) {
		unsigned first = place->line > CONTEXT_LINES ? place->line - CONTEXT_LINES : 1;

		fputs("<div class=\"source\"><table>\n", page->out);
		for (unsigned n = first; n <= MIN(source.n, place->line + CONTEXT_LINES); n++)
			print_line(page, place, n, source.lines[n - 1]);
		fputs("</table></div>\n", page->out);
	} else if (err == -ESTALE) {
		fputs("<p class=\"muted\">The source file has changed since the recording, so it "
		      "is not quoted.</p>\n",
		      page->out);
	} else if (!place->file) {
		fputs("<p class=\"muted\">For the file and line, build with <code>-g</code> and do "
		      "not strip, or install the debug symbols.</p>\n",
		      page->out);
	}
	source_file_clear(&source);
}
