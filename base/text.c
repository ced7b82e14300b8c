#include "base/text.h"

#include <glib.h>

char *text_printable(const char *text)
{
	char *valid = g_utf8_make_valid(text ? text : "", -1);
	GString *safe = g_string_new(NULL);

	for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
		gunichar character = g_utf8_get_char(at);

		if (character == '\t')
			character = ' ';
		g_string_append_unichar(safe, g_unichar_isprint(character) ? character : 0xfffd);
	}
	g_free(valid);
	return g_string_free(safe, FALSE);
}

void text_print_line(FILE *stream, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	g_autofree char *line = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_autofree char *safe = text_printable(line);

	fprintf(stream, "%s\n", safe);
}
