#include "report/text/printer.h"

#include "base/text.h"
#include "base/wrap.h"

enum {
	TAB_WIDTH = 8,
};

size_t printer_room(const struct printer *printer)
{
	if (printer->style->width)
		return printer->style->width;
	return printer->style->verbose ? WIDEST_ROW : SCREEN_COLUMNS;
}

size_t printer_paint(const struct printer *printer, const char *colour, const char *text)
{
	g_autofree char *safe = text_printable(text);

	if (printer->style->colour)
		fprintf(printer->stream, "\033[%sm%s\033[0m", colour, safe);
	else
		fputs(safe, printer->stream);
	return text_columns(safe);
}

void printer_labelled(const struct printer *printer, size_t start, const char *colour,
		      const char *label, const char *text)
{
	size_t column = start + printer_paint(printer, colour, label) + 2;

	fputs(": ", printer->stream);
	wrap_print(printer->stream, text, column, start + 2, printer->style->width);
}

size_t printer_margin(const struct printer *printer, const char *mark)
{
	fprintf(printer->stream, "%*s ", printer->gutter, "");
	return printer->gutter + 1 + printer_paint(printer, BLUE, mark);
}

void printer_remark(const struct printer *printer, const char *label, const char *text)
{
	if (text)
		printer_labelled(printer, printer->gutter ? printer_margin(printer, "= ") : 0, BOLD,
				 label, text);
}

void printer_remarkf(const struct printer *printer, const char *label, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	printer_remark(printer, label, text);
}

const char *level_colour(const struct finding *finding)
{
	return finding->level == LEVEL_DENY ? RED : YELLOW;
}

char *texts_joined(char *const *texts, size_t n, size_t most)
{
	GString *list = g_string_new(NULL);

	for (size_t i = 0; i < MIN(n, most); i++)
		g_string_append_printf(list, "%s%s", i ? ", " : "", texts[i]);
	if (n > most)
		g_string_append_printf(list, " and %zu more", n - most);
	return g_string_free(list, FALSE);
}

char *source_laid_out(const char *line, size_t bytes)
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
