/* Counts G and C in a sequence up to its terminator, which keeps the loop scalar. The fix passes
 * the length.
 *
 * fault: scalar-loop in count_gc
 * build: clang -O3 -march=native
 * twin-size: 300000
 */
#include "../workload.h"

enum {
	BASES = 20000
};

static char sequence[BASES + 1];

SEPARATE static uint32_t count_gc(const char *bases)
{
	uint32_t count = 0;
#ifdef FIXED
	for (int i = 0; i < BASES; i++)
#else
	for (int i = 0; bases[i]; i++) /* guilty */
#endif
		count += (bases[i] | 4) == 'G'; /* guilty */
	return count;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 49000);
	uint64_t seed = 819, total = 0;

	for (int i = 0; i < BASES; i++)
		sequence[i] = "ACGT"[random_below(&seed, 4)];
	for (long pass = 0; pass < passes; pass++) {
		sequence[pass % BASES] = "ACGT"[random_below(&seed, 4)];
		total += count_gc(sequence);
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
