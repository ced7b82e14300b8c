#include "base/array.h"

#include <string.h>

void *array_grow(void *items, size_t n, size_t *room, size_t size)
{
	if (n == *room) {
		*room = *room ? *room * 2 : 4;
		items = g_realloc_n(items, *room, size);
	}
	memset((char *)items + n * size, 0, size);
	return items;
}

void texts_free(char **texts, size_t n)
{
	for (size_t i = 0; i < n; i++)
		g_free(texts[i]);
}

int compare_down_at(const void *a, const void *b, void *offset)
{
	double left = G_STRUCT_MEMBER(double, a, GPOINTER_TO_SIZE(offset));
	double right = G_STRUCT_MEMBER(double, b, GPOINTER_TO_SIZE(offset));

	return (left < right) - (left > right);
}
