/* Counts the hashes of DNA fragments in a table of 64 MB. The fix stores the hashes by partition,
 * so that each run of them stays in one part of the table.
 *
 * fault: random-access in count_kmers
 * build: clang -O2
 * twin-size: 30
 */
#include "../workload.h"

enum {
	SLOTS = 1 << 24,
	FRAGMENTS = 1 << 21,
	PARTS = 1 << 12
};

static uint32_t counts[SLOTS], hashes[FRAGMENTS];

SEPARATE static uint64_t count_kmers(void)
{
	uint64_t repeats = 0;

	for (int i = 0; i < FRAGMENTS; i++)
		repeats += counts[hashes[i]]++; /* guilty */
	return repeats;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 26);
	uint64_t seed = 556, total = 0;

	for (int i = 0; i < FRAGMENTS; i++) {
#ifdef FIXED
		uint32_t place = i % PARTS * (FRAGMENTS / PARTS) + i / PARTS;
#else
		uint32_t place = i;
#endif
		hashes[place] = i * 2654435761U % PARTS * (SLOTS / PARTS) +
				random_below(&seed, SLOTS / PARTS);
	}
	for (long pass = 0; pass < passes; pass++)
		total += count_kmers();
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
