/* Crossfades two tracks in a loop that gcc -O2 leaves scalar. The fix is -O3.
 *
 * fault: scalar-loop in crossfade
 * build: gcc -O2 -march=native
 * twin-size: 620000
 * twin-flags: -O3
 */
#include "../workload.h"

enum {
	SAMPLES = 4000
};

static int16_t first[SAMPLES], second[SAMPLES], mixed[SAMPLES];

SEPARATE static void crossfade(int16_t *out, const int16_t *from, const int16_t *to, int count,
			       int share)
{
	for (int i = 0; i < count; i++)
		out[i] = (from[i] * (256 - share) + to[i] * share) >> 8; /* guilty */
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 130000);
	uint64_t seed = 258, total = 0;

	for (int i = 0; i < SAMPLES; i++) {
		first[i] = random_below(&seed, 30000);
		second[i] = random_below(&seed, 30000);
	}
	for (long pass = 0; pass < passes; pass++) {
		crossfade(mixed, first, second, SAMPLES, pass % 256);
		total += mixed[pass % SAMPLES];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
