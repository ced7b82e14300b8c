/* Multiplies residues modulo a prime that is passed as an argument. The fix makes the prime a
 * constant.
 *
 * fault: division in scale_residues
 * build: gcc -O2
 * twin-size: 140000
 */
#include "../workload.h"

enum {
	RESIDUES = 3000,
	PRIME = 998244353
};

static uint32_t residues[RESIDUES];

SEPARATE static void scale_residues(uint64_t factor, uint64_t prime)
{
#ifdef FIXED
	prime = PRIME;
#endif
	for (int i = 0; i < RESIDUES; i++)
		residues[i] = residues[i] * factor % prime; /* guilty */
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 90000);
	uint64_t seed = 707, total = 0;

	for (int i = 0; i < RESIDUES; i++)
		residues[i] = 1 + random_below(&seed, PRIME - 1);
	for (long pass = 0; pass < passes; pass++) {
		scale_residues(800000011 + pass % 1000, PRIME);
		total += residues[pass % RESIDUES];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
