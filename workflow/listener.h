/* Where a workflow sends what the user should hear before its result is ready. */
#pragma once

struct listener {
	void (*warn)(void *context, const char *text); /* one line, not yet made printable */
	void *context;
};

/* A NULL listener hears nothing. */
void listener_warn(const struct listener *listener, const char *format, ...)
	__attribute__((format(printf, 2, 3)));
