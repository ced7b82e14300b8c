/* Text from programs, files and users, made safe to show. */
#pragma once

#include <stdio.h>

/* A copy as valid UTF-8, with U+FFFD for each character that could steer a terminal.
 * Tabs become spaces and NULL becomes "". The caller g_free()s it. */
char *text_printable(const char *text);

/* Prints one line, made printable, and its end. */
void text_print_line(FILE *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));
