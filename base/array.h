/* Typed growable arrays. A zeroed one is empty. Like all of GLib, they abort without memory. */
#pragma once

#include <glib.h>
#include <stddef.h>

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): types are arguments
/* For an array that needs a name: struct id_list { ARRAY_FIELDS(int); }; */
#define ARRAY_FIELDS(type)                                                                         \
	type *at;                                                                                  \
	size_t n, room
#define ARRAY(type)                                                                                \
	struct {                                                                                   \
		ARRAY_FIELDS(type);                                                                \
	}

/* Appends a zeroed element and gives its address. Addresses taken earlier become invalid. */
#define ARRAY_ADD(array)                                                                           \
	((array).at = array_grow((array).at, (array).n, &(array).room, sizeof(*(array).at)),       \
	 &(array).at[(array).n++])

#define ARRAY_EACH(item, array)                                                                    \
	for (__typeof__(&*(array).at) item = (array).at; item && item < (array).at + (array).n;    \
	     item++)
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

#define ARRAY_FREE(array) (g_free((array).at), (array).at = NULL, (array).n = (array).room = 0)

/* The same for an array that owns its strings. */
#define ARRAY_FREE_TEXTS(array) (texts_free((array).at, (array).n), ARRAY_FREE(array))

/* Stands for "no index". */
#define NONE ((size_t)-1)

void *array_grow(void *items, size_t n, size_t *room, size_t size) __attribute__((returns_nonnull));
void texts_free(char **texts, size_t n);

/* Sorts an array of structs by a double field, the largest first; equal ones keep their order. */
#define SORT_DOWN(array, field)                                                                    \
	g_qsort_with_data((array).at, (int)(array).n, sizeof(*(array).at), compare_down_at,        \
			  GSIZE_TO_POINTER(offsetof(__typeof__(*(array).at), field)))

int compare_down_at(const void *a, const void *b, void *offset);
