/* Paragraphs fitted to a terminal. */
#pragma once

#include <stdio.h>

/* The columns that valid UTF-8 takes. */
size_t text_columns(const char *text);

/* The width to wrap to: $COLUMNS, or the terminal's; 0, for no wrapping, if it is no terminal. */
size_t wrap_width(FILE *stream);

/* Prints `text`, made printable, and a newline. The cursor is at column `start`; lines break at
 * spaces before `width` (never, for 0), and the next begins at column `indent`. */
void wrap_print(FILE *stream, const char *text, size_t start, size_t indent, size_t width);
