/* Merges counting sketches with 64-byte vectors; the counters follow an 8-byte header,
 * so every access straddles two cache lines. The fix aligns the counters.
 *
 * fault: split-access in merge
 * build: clang -O3 -march=native
 * twin-size: 13000000
 */
#include "../workload.h"

enum {
	BLOCKS = 88,
	LANES = 16,
	SHARDS = 4
};

typedef uint32_t block __attribute__((vector_size(64), aligned(4)));

struct sketch {
	uint64_t items;
#ifdef FIXED
	_Alignas(64) block counters[BLOCKS];
#else
	block counters[BLOCKS];
#endif
};

static _Alignas(64) struct sketch sketches[SHARDS + 1];

SEPARATE static void merge(struct sketch *into, const struct sketch *from)
{
	into->items += from->items;
	for (int i = 0; i < BLOCKS; i++)
		into->counters[i] += from->counters[i]; /* guilty */
}

int main(int argc, char **argv)
{
	long merges = size_argument(argc, argv, 11000000);
	struct sketch *all = &sketches[SHARDS];
	uint64_t seed = 17;

	for (int item = 0; item < 20000; item++) {
		uint32_t slot = random_below(&seed, BLOCKS * LANES);

		sketches[item % SHARDS].counters[slot / LANES][slot % LANES] += 1;
		sketches[item % SHARDS].items++;
	}
	for (long i = 0; i < merges; i++)
		merge(all, &sketches[i % SHARDS]);
	printf("%lu %u\n", all->items, all->counters[3][5]);
	return 0;
}
