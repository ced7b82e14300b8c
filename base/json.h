/* JSON for reports: always valid, with null for what is unknown. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* A string with U+FFFD for invalid UTF-8; null for NULL. */
json_t *json_text(const char *text);
/* A number; null for NaN and the infinities. */
json_t *json_measure(double value);
/* An array of json_text()s. */
json_t *json_texts(char *const *texts, size_t n);

/* Parses `text`, which may start with a byte order mark. Returns 0 and sets *out; -ENOMEM; or
 * -EINVAL, for which error_text() is the parser's complaint alone. `flags` are Jansson's, and
 * `name` is for messages. A parsed value takes up to 80 times the memory of its text. */
int json_parse(json_t **out, const char *text, size_t size, size_t flags, const char *name);

/* Prints it indented and in ASCII, with six significant digits, and releases it. */
void json_print(FILE *stream, json_t *json);
