/* Two threads add every dart to one atomic counter. The fix counts locally and adds once.
 *
 * fault: true-sharing in throw_darts
 * build: clang -O2
 * twin-size: 38000
 */
#include "../workload.h"
#include <stdatomic.h>

enum {
	THREADS = 2,
	DARTS = 10000
};

static _Alignas(128) atomic_ulong hits;
static _Alignas(128) long rounds;

static unsigned long lands_inside(uint64_t dart)
{
	uint64_t bits = dart * 0x9e3779b97f4a7c15U;

	bits = (bits ^ bits >> 31) * 0xbf58476d1ce4e5b9U;
	uint64_t x = bits >> 40, y = bits >> 16 & 0xffffff;
	return x * x + y * y < (uint64_t)1 << 48;
}

static void *throw_darts(void *index)
{
	uint64_t first = (uint64_t)index << 40, end = first + rounds * DARTS;
#ifdef FIXED
	unsigned long mine = 0;

	for (uint64_t dart = first; dart < end; dart++)
		mine += lands_inside(dart);
	atomic_fetch_add(&hits, mine);
#else
	for (uint64_t dart = first; dart < end; dart++)
		atomic_fetch_add(&hits, lands_inside(dart)); /* guilty */
#endif
	return NULL;
}

int main(int argc, char **argv)
{
	rounds = size_argument(argc, argv, 3300);
	run_threads(THREADS, throw_darts);
	printf("%.6f\n", 4.0 * (double)hits / (double)(rounds * DARTS * THREADS));
	return 0;
}
