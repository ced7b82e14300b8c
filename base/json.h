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

/* Prints it indented and in ASCII, with six significant digits, and releases it. */
void json_print(FILE *stream, json_t *json);
