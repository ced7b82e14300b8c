/* An editor keeps its lines in a linked list, scattered by editing, and counts the screen rows.
 * The fix keeps the lines in an array, in order.
 *
 * fault: pointer-chase in screen_rows
 * build: clang -O3 -march=native
 * twin-size: 30000
 */
#include "../workload.h"

enum {
	LINES = 150000
};

struct line {
#ifndef FIXED
	struct line *next, *previous;
#endif
	uint32_t length, indent;
};

static struct line pool[LINES];
static uint32_t slot[LINES];

SEPARATE static uint32_t screen_rows(const struct line *top, uint32_t tab)
{
	uint32_t rows = 0;

#ifdef FIXED
	for (const struct line *line = top; line < top + LINES; line++)
#else
	for (const struct line *line = top; line; line = line->next) /* guilty */
#endif
		rows += 1 + (line->length + line->indent * tab) / 80; /* guilty */
	return rows;
}

int main(int argc, char **argv)
{
	long redraws = size_argument(argc, argv, 320);
	uint64_t seed = 107, total = 0;

	random_order(slot, LINES, seed);
	for (int i = 0; i < LINES; i++) {
#ifdef FIXED
		slot[i] = i;
#else
		pool[slot[i]].next = i + 1 < LINES ? &pool[slot[i + 1]] : NULL;
		pool[slot[i]].previous = i ? &pool[slot[i - 1]] : NULL;
#endif
		pool[slot[i]].length = random_below(&seed, 140);
		pool[slot[i]].indent = random_below(&seed, 5);
	}
	for (long redraw = 0; redraw < redraws; redraw++)
		total += screen_rows(&pool[slot[0]], 2 + redraw % 7);
	printf("%lu\n", total);
	return 0;
}
