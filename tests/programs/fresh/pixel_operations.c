/* Applies a shuffled list of independent edits through a table of function pointers. The fix sorts
 * the list by operation once.
 *
 * fault: indirect-branch in apply_edits
 * build: clang -O2
 * twin-size: 3300
 */
#include "../workload.h"

enum {
	EDITS = 50000
};

static struct edit {
	uint32_t operation, level;
} edits[EDITS];

static uint32_t darken(uint32_t level)
{
	return level * 3 / 4;
}

static uint32_t invert(uint32_t level)
{
	return 255 - level;
}

static uint32_t posterize(uint32_t level)
{
	return level & 0xe0;
}

static uint32_t screen(uint32_t level)
{
	return level * (510 - level) >> 8;
}

static uint32_t lift(uint32_t level)
{
	return level / 2 + 128;
}

static uint32_t (*const operations[])(uint32_t) = { darken, invert, posterize, screen, lift };
#ifdef FIXED
static int by_operation(const void *a, const void *b)
{
	return (int)((const struct edit *)a)->operation - (int)((const struct edit *)b)->operation;
}
#endif

SEPARATE static uint64_t apply_edits(uint32_t dither)
{
	uint64_t light = 0;

	for (int i = 0; i < EDITS; i++)
		light += operations[edits[i].operation](edits[i].level ^ dither); /* guilty */
	return light;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 1500);
	uint64_t seed = 387, total = 0;

	for (int i = 0; i < EDITS; i++) {
		edits[i].operation = random_below(&seed, 5);
		edits[i].level = random_below(&seed, 256);
	}
#ifdef FIXED
	qsort(edits, EDITS, sizeof *edits, by_operation);
#endif
	for (long pass = 0; pass < passes; pass++)
		total += apply_edits(pass % 4);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
