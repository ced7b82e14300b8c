/* Two threads post their progress in neighbouring words, once for each large block. The fix,
 * padding, gains nothing.
 *
 * fault: false-sharing in refine
 * build: gcc -O3 -march=native
 * twin-size: 58000
 */
#include "../workload.h"
#include <stdatomic.h>

enum {
	CELLS = 60000
};

static struct {
#ifdef FIXED
	_Alignas(128) atomic_long blocks;
#else
	atomic_long blocks;
#endif
} progress[2];

static _Alignas(128) uint32_t cells[2][CELLS];
static long blocks;

SEPARATE static void *refine(void *index)
{
	uint32_t *mine = cells[(long)index];

	for (long block = 0, count = blocks; block < count; block++) {
		for (int i = 0; i < CELLS; i++)
			mine[i] = (mine[i] * 5 + (i ^ (uint32_t)block)) >> 3;
		progress[(long)index].blocks++; /* guilty */
	}
	return NULL;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 110000);
	uint64_t total = 0;

	blocks = passes;
	run_threads(2, refine);
	total = cells[0][9] + cells[1][99] + progress[1].blocks;
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
