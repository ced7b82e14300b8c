#include "base/wrap.h"

#include <glib.h>
#include <sys/ioctl.h>

#include "base/text.h"

enum {
	NARROWEST = 40,
	WIDEST = 10000,
};

size_t text_columns(const char *text)
{
	size_t columns = 0;

	for (; *text; text = g_utf8_next_char(text)) {
		gunichar character = g_utf8_get_char(text);

		if (!g_unichar_iszerowidth(character))
			columns += g_unichar_iswide(character) ? 2 : 1;
	}
	return columns;
}

size_t wrap_width(FILE *stream)
{
	const char *chosen = g_getenv("COLUMNS");
	struct winsize window;
	guint64 width;

	if (ioctl(fileno(stream), TIOCGWINSZ, &window))
		return 0;
	if (!chosen || !g_ascii_string_to_unsigned(chosen, 10, 1, WIDEST, &width, NULL))
		width = window.ws_col;
	return width ? MAX(width, NARROWEST) : 0;
}

void wrap_print(FILE *stream, const char *text, size_t start, size_t indent, size_t width)
{
	g_autofree char *safe = text_printable(text);
	g_auto(GStrv) words = g_strsplit(safe, " ", -1);
	size_t column = start;

	for (size_t i = 0; words[i]; i++) {
		size_t columns = text_columns(words[i]);

		if (i && width && column + 1 + columns > width) {
			fprintf(stream, "\n%*s", (int)indent, "");
			column = indent;
		} else if (i) {
			fputc(' ', stream);
			column++;
		}
		fputs(words[i], stream);
		column += columns;
	}
	fputc('\n', stream);
}
