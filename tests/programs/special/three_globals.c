/* A function touches three globals: one only read, one padded per thread, and one whose line
 * bounces between cores. The fix pads that one too.
 *
 * fault: false-sharing in weigh
 * object: totals
 * build: gcc -O2
 * twin-size: 1200000
 */
#include "../workload.h"
#include <stdatomic.h>

enum {
	THREADS = 2,
	ITEMS = 1024
};

struct padded {
	_Alignas(128) volatile uint64_t value;
};

struct total {
#ifdef FIXED
	_Alignas(128)
#endif
		atomic_ulong grams;
};

static _Alignas(128) uint32_t weights[ITEMS];
static struct padded progress[THREADS];
static _Alignas(128) struct total totals[THREADS];
static _Alignas(128) long rounds;

static void *weigh(void *index)
{
	long id = (long)index;

	for (long round = 0, last = rounds; round < last; round++) {
		for (int i = 0; i < ITEMS; i += 32) {
			uint32_t grams = 0;

			for (int item = 0; item < 32; item++)
				grams += weights[i + item] * (uint32_t)round >> 8;
			progress[id].value = i;
			atomic_fetch_add(&totals[id].grams, grams); /* guilty */
		}
	}
	return NULL;
}

int main(int argc, char **argv)
{
	rounds = size_argument(argc, argv, 610000);
	random_order(weights, ITEMS, 76);
	run_threads(THREADS, weigh);
	printf("%lu\n", totals[0].grams + totals[1].grams);
	return 0;
}
