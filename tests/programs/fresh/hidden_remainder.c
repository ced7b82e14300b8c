/* Takes a remainder for each word, in the shadow of a longer calculation that does not need it.
 * The fix, a mask, gains nothing.
 *
 * fault: division in stir_pool
 * build: gcc -O2
 * twin-size: 28000
 */
#include "../workload.h"

enum {
	WORDS = 4000
};

static uint32_t words[WORDS];

SEPARATE static uint64_t stir_pool(uint64_t pool, uint32_t buckets)
{
	uint32_t spread = 0;

	for (int i = 0; i < WORDS; i++) {
		pool = (pool ^ words[i]) * 0x9e3779b97f4a7c15U;
		pool = (pool ^ pool >> 29) * 0xbf58476d1ce4e5b9U;
		pool ^= pool >> 32;
#ifdef FIXED
		spread += words[i] & (buckets - 1);
#else
		spread += words[i] % buckets; /* guilty */
#endif
	}
	return pool + spread;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 43000);
	uint64_t seed = 468, total = 0;

	for (int i = 0; i < WORDS; i++)
		words[i] = random_below(&seed, 60000);
	for (long pass = 0; pass < passes; pass++)
		total += stir_pool(pass, 1024);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
