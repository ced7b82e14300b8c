#include "base/html.h"
#include "base/embed.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

EMBED_TEXT(page_css, "base/html.css");

/* GLib writes a control character as a reference, which a browser would turn back into one. */
static void print_line(FILE *out, const char *line)
{
	g_autofree char *safe = text_printable(line);
	g_auto(GStrv) pieces = g_strsplit(safe, "&#x", -1);

	for (char **piece = pieces; *piece; piece++) {
		const char *end = piece == pieces ? NULL : strchr(*piece, ';');

		fprintf(out, "%s%s", end ? "\uFFFD" : "", end ? end + 1 : *piece);
	}
}

void html_printf(FILE *out, const char *format, ...)
{
	g_autofree char *markup = NULL;
	va_list arguments;

	va_start(arguments, format);
	markup = g_markup_vprintf_escaped(format, arguments);
	va_end(arguments);
	for (char *rest = markup; rest;) {
		print_line(out, strsep(&rest, "\n"));
		if (rest)
			fputc('\n', out);
	}
}

void html_begin(FILE *out, const char *title, const char *css)
{
	html_printf(out,
		    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
		    "<meta http-equiv=\"Content-Security-Policy\" "
		    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
		    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
		    "<title>%s</title>\n",
		    title);
	fprintf(out, "<style>\n%s%s</style>\n</head>\n<body>\n<main>\n", page_css, css ? css : "");
}

int html_end(FILE *out)
{
	fputs("</main>\n</body>\n</html>\n", out);
	if (fflush(out) || ferror(out))
		return error_set(-EIO, "cannot write the page: %s; choose another place with -o",
				 strerror(errno));
	return 0;
}
