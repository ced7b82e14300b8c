/* A model's weights and landmarks as they are stored: the upper 16 bits of each float, one after
 * another. In JSON they would take ten times as long to read. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What is left to read. */
struct numbers {
	const guint8 *at;
	size_t bytes;
};

/* Rounds them, by at most 0.4%, to what a file can hold. */
void numbers_round(float *floats, size_t n);
void numbers_put(GByteArray *stored, const float *floats, size_t n);
/* The next `n`, which the caller g_free()s; NULL if there are fewer, or one is not finite. */
float *numbers_take(struct numbers *stored, size_t n);
