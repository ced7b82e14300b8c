/* The sampler runs where the C library is absent, not ready, or wrapped by a sanitizer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Returns the end of the copy. */
static inline char *bytes_copy(void *to, const void *from, size_t size)
{
	for (size_t i = 0; i < size;
	     i++) // NOLINTNEXTLINE(*.Assign): it takes an integer for one byte
		((char *)to)[i] = ((const char *)from)[i];
	return (char *)to + size;
}

/* It stops at the first difference, so `a` may be a shorter text. */
static inline bool bytes_equal(const void *a, const void *b, size_t size)
{
	for (size_t i = 0; i < size; i++)
		if (((const char *)a)[i] != ((const char *)b)[i])
			return false;
	return true;
}

static inline size_t text_length(const char *text)
{
	size_t length = 0;

	while (text[length])
		length++;
	return length;
}

#define TEXT_STARTS(text, literal) bytes_equal(text, literal, sizeof(literal) - 1)
