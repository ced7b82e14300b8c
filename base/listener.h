/* Where long work sends what the user should hear before its result is ready. */
#pragma once

#include <stddef.h>

struct listener {
	void (*warn)(void *context, const char *text); /* one line, not yet made printable */
	void *context;
	/* Called with `done` at 0 when a stage begins, and after each step. May be NULL. */
	void (*progress)(void *context, const char *stage, size_t done, size_t total);
};

/* A NULL listener hears nothing. */
void listener_warn(const struct listener *listener, const char *format, ...)
	__attribute__((format(printf, 2, 3)));
void listener_progress(const struct listener *listener, const char *stage, size_t done,
		       size_t total);
