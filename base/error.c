#include "base/error.h"

#include <glib.h>
#include <stdio.h>

#include "base/text.h"

static _Thread_local char message[1024];

int error_set(int code, const char *format, ...)
{
	char fresh[sizeof(message)]; /* an argument may be error_text() itself */
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(fresh, sizeof(fresh), format, arguments);
	va_end(arguments);
	g_strlcpy(message, fresh, sizeof(message));
	return code;
}

const char *error_text(void)
{
	return message;
}

void error_print(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *raw = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	char *safe = text_printable(raw);

	fprintf(stderr, "advise: %s\n", safe);
	g_free(safe);
	g_free(raw);
}
