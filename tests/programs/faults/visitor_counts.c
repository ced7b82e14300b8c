/* Counts each hour's distinct visitors in a huge, newly allocated table of flags.
 * The fix keeps the table and clears the flags that it set.
 *
 * fault: page-faults in count_distinct
 * build: clang -O3 -march=native
 * twin-size: 50000
 */
#include "../workload.h"

enum {
	ACCOUNTS = 40 << 20,
	REGIONS = 160,
	VISITS = 4000
};

static uint32_t visits[VISITS];

SEPARATE static long count_distinct(uint8_t *seen)
{
	long distinct = 0;

	for (int i = 0; i < VISITS; i++) {
		distinct += !seen[visits[i]]; /* guilty */
		seen[visits[i]] = 1;	      /* guilty */
	}
	return distinct;
}

int main(int argc, char **argv)
{
	long hours = size_argument(argc, argv, 1300), total = 0;
	uint8_t *seen = calloc(ACCOUNTS, 1);
	uint64_t seed = 416;

	for (long hour = 0; hour < hours; hour++) {
		require(seen != NULL, "calloc");
		for (int i = 0; i < VISITS; i++)
			visits[i] = i / (VISITS / REGIONS) * 250007 + random_below(&seed, 128);
		total += count_distinct(seen);
#ifdef FIXED
		for (int i = 0; i < VISITS; i++)
			seen[visits[i]] = 0;
#else
		free(seen);
		seen = calloc(ACCOUNTS, 1);
#endif
	}
	free(seen);
	printf("%ld\n", total);
	return 0;
}
