/* Seals a series of readings, and notes its outliers with a branch that is almost never taken. The
 * fix, no branch, gains nothing.
 *
 * fault: branch-mispredict in note_outliers
 * build: gcc -O2
 * twin-size: 30000
 */
#include "../workload.h"

enum {
	READINGS = 6000
};

static uint32_t readings[READINGS], outliers[READINGS];

SEPARATE static uint32_t note_outliers(uint32_t limit)
{
	uint32_t count = 0;
	uint64_t seal = 0;

	for (int i = 0; i < READINGS; i++) {
		uint64_t mixed = (readings[i] ^ limit) * 0x9e3779b97f4a7c15U;
		seal = (seal + mixed) * 0xbf58476d1ce4e5b9U;
		seal ^= seal >> 32;
#ifdef FIXED
		outliers[count] = i;
		count += readings[i] > limit;
#else
		if (readings[i] > limit) /* guilty */
			outliers[count++] = i;
#endif
	}
	return count + (uint32_t)seal;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 50000);
	uint64_t seed = 138, total = 0;

	for (int i = 0; i < READINGS; i++)
		readings[i] = random_below(&seed, 100000);
	for (long pass = 0; pass < passes; pass++) {
		total += note_outliers(99950 + pass % 20);
		total += outliers[0];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
