#include "base/listener.h"

#include <glib.h>

void listener_warn(const struct listener *listener, const char *format, ...)
{
	va_list arguments;

	if (!listener)
		return;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	listener->warn(listener->context, text);
}

void listener_progress(const struct listener *listener, const char *stage, size_t done,
		       size_t total)
{
	if (listener && listener->progress)
		listener->progress(listener->context, stage, done, total);
}
