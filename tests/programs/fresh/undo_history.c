/* Paints, and after each stroke walks the scattered undo list to add up its size. The fix keeps
 * the sizes in an array.
 *
 * fault: pointer-chase in history_bytes
 * build: gcc -O3 -march=native
 * twin-size: 250
 * least-gain: 1.15
 */
#include "../workload.h"

enum {
	STEPS = 40000,
	PIXELS = 6000,
	DABS = 3216
};

static struct step {
	struct step *older;
	uint32_t bytes;
	char label[52];
} steps[STEPS];

static uint32_t sizes[STEPS], order[STEPS], canvas[PIXELS];

SEPARATE static uint32_t history_bytes(const struct step *latest)
{
	uint32_t bytes = 0;
#ifdef FIXED
	(void)latest;
	for (int i = 0; i < STEPS; i++)
		bytes += sizes[i];
#else
	for (const struct step *step = latest; step; step = step->older) /* guilty */
		bytes += step->bytes;
#endif
	return bytes;
}

SEPARATE static void dab(uint32_t colour)
{
	for (int i = 0; i < PIXELS; i++)
		canvas[i] = (canvas[i] * 15 + colour + i) >> 4;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 270);
	uint64_t seed = 205, total = 0;

	struct step *latest = NULL;
	random_order(order, STEPS, 8);
	for (int i = 0; i < STEPS; i++) {
		sizes[i] = random_below(&seed, 4000);
		steps[order[i]].older = latest;
		latest = &steps[order[i]];
		latest->bytes = sizes[i];
	}
	for (long pass = 0; pass < passes; pass++) {
		for (int i = 0; i < DABS; i++)
			dab(pass + i);
		total += history_bytes(latest) + canvas[17];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
