/* The frame of a self-contained HTML page, light and dark, which loads and runs nothing. */
#pragma once

#include <stdio.h>

/* Starts the page, with the styles of base/html.css and then `css`, which may be NULL. */
void html_begin(FILE *out, const char *title, const char *css);
/* Ends it. Returns 0, or a negative errno if any write to `out` failed. */
int html_end(FILE *out);

/* As fprintf(), but each argument stays text, between tags and in a quoted attribute alike:
 * markup is escaped, and control characters and invalid UTF-8 become U+FFFD. */
void html_printf(FILE *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
