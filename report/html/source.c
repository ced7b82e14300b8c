/* The lines around a finding, each with its share of the time. */
#include <string.h>

#include "report/html/page.h"
#include "report/source.h"
#include "report/wording.h"

#define CONTEXT_LINES 4
#define LINE_BYTES_MAX 400

static double line_share(const struct account *account, const char *file, unsigned line)
{
	ARRAY_EACH(spot, account->hot_spots)
		if (spot->place.line == line && !g_strcmp0(spot->place.file, file))
			return spot->share;
	return 0;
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

void page_source_line(const struct page *page, const struct listed_line *line,
		      const struct frame *marked)
{
	g_autofree char *share = wording_share(line->share);

	html_printf(page->out,
		    "<tr%s><td class=\"number heat\" style=\"--share:%.0f%%\">%s</td>"
		    "<td class=\"number muted\">%u</td><td><code>",
		    marked ? " class=guilty" : "", 100 * line->share, line->share > 0 ? share : "",
		    line->number);
	print_marked(page->out, line->text ? line->text : "", marked ? marked->column : 0);
	fputs("</code></td></tr>\n", page->out);
}

static void print_lines(const struct page *page, const struct source_file *source,
			const struct frame *place)
{
	unsigned first = place->line > CONTEXT_LINES ? place->line - CONTEXT_LINES : 1;

	fputs("<div class=\"source\"><table>\n", page->out);
	for (unsigned n = first; n <= MIN(source->n, place->line + CONTEXT_LINES); n++) {
		const struct listed_line line = {
			.number = n,
			.share = line_share(page->advice->account, place->file, n),
			.text = source->lines[n - 1],
		};

		page_source_line(page, &line, n == place->line ? place : NULL);
	}
	fputs("</table></div>\n", page->out);
}

void page_source(const struct page *page, const struct finding *finding)
{
	struct source_file source;
	int err = source_file_load(&source, &finding->place);
	const char *excuse = source_file_excuse(err, &finding->place);

	if (!err)
		print_lines(page, &source, &finding->place);
	else if (excuse)
		html_printf(page->out, "<p class=\"muted\">Note: %s.</p>\n", excuse);
	source_file_clear(&source);
}
