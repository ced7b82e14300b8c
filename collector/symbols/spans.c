#include "collector/symbols/spans.h"

/* How many spans may lie inside another one without hiding the rest of it. */
#define NESTED_MAX 16

void spans_add(struct spans *spans, uint64_t start, uint64_t end, uint64_t value)
{
	if (start && start < end)
		*ARRAY_ADD(spans->all) = (struct span){ start, end, value };
}

static int by_start(const void *left, const void *right, void *unused)
{
	const struct span *a = left, *b = right;

	(void)unused;
	return (a->start > b->start) - (a->start < b->start);
}

size_t spans_count_up_to(struct spans *spans, uint64_t address)
{
	size_t low = 0, high = spans->all.n;

	if (spans->sorted != high) {
		/* This sort is stable. */
		g_qsort_with_data(spans->all.at, high, sizeof(struct span), by_start, NULL);
		spans->sorted = high;
	}
	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (spans->all.at[middle].start <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

const struct span *spans_find(struct spans *spans, uint64_t address)
{
	size_t low = spans_count_up_to(spans, address);

	for (size_t i = low; i > 0 && low - i < NESTED_MAX; i--)
		if (address < spans->all.at[i - 1].end)
			return &spans->all.at[i - 1];
	return NULL;
}

void spans_clear(struct spans *spans)
{
	ARRAY_FREE(spans->all);
	spans->sorted = 0;
}
