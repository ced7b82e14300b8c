/* Ranges of addresses, each with a value, to be searched by address. A zeroed table is empty. */
#pragma once

#include <stdint.h>

#include "base/array.h"

struct span {
	uint64_t start, end;
	uint64_t value;
};

struct spans {
	ARRAY(struct span) all;
	size_t sorted;
};

/* Ignores empty ranges, and those at address 0, where linkers put what they discard. */
void spans_add(struct spans *spans, uint64_t start, uint64_t end, uint64_t value);
/* The span around `address`, or NULL. Of several, the one that starts last, and then the one that
 * was added last. Spans with the same start precede it in `all`. */
const struct span *spans_find(struct spans *spans, uint64_t address);
/* How many start at or before `address`. They are then the first in `all`, in order. */
size_t spans_count_up_to(struct spans *spans, uint64_t address);
void spans_clear(struct spans *spans);

/* For a table whose values point to names. */
static inline const char *span_text(const struct span *span)
{
	return (const char *)(uintptr_t)span->value;
}
