/* Splits 101 lenses between two threads as 52 and 49. The fix, 51 and 50, gains nothing.
 *
 * fault: thread-imbalance in polish or polish_share
 * build: gcc -O3 -march=native
 * twin-size: 69000
 */
#include "../workload.h"

enum {
	LENSES = 101,
	POINTS = 1024
};
#ifdef FIXED
enum {
	SPLIT = 51
};
#else
enum {
	SPLIT = 52
};
#endif
static _Alignas(128) uint32_t surface[LENSES][POINTS];
static long strokes;

SEPARATE static void polish(uint32_t *lens, uint32_t grit)
{
	for (int i = 0; i < POINTS; i++)
		lens[i] = (lens[i] * 13 + (i ^ grit)) >> 4;
}

SEPARATE static void *polish_share(void *index)
{
	for (int lens = index ? SPLIT : 0; lens < (index ? LENSES : SPLIT); lens++) /* guilty */
		for (long stroke = 0; stroke < strokes; stroke++)
			polish(surface[lens], stroke);
	return NULL;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 110000);
	uint64_t total = 0;

	strokes = passes;
	run_threads(2, polish_share);
	for (int lens = 0; lens < LENSES; lens++)
		total += surface[lens][lens];
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
