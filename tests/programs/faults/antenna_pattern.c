/* Takes logarithms in long double, which runs microcoded x87 instructions. The fix reads the
 * exponent of the float.
 *
 * fault: slow-instruction in total_gain
 * build: gcc -O2
 * twin-size: 1400000
 */
#include "../workload.h"
#include <math.h>

enum {
	DIRECTIONS = 1024
};

static float power[DIRECTIONS];

/* The sum over all directions of the gain in whole steps of 3 dB. */
SEPARATE static long total_gain(float amplifier)
{
	long steps = 0;

	for (int i = 0; i < DIRECTIONS; i++) {
		float level = power[i] * amplifier;
#ifdef FIXED
		uint32_t bits;

		memcpy(&bits, &level, sizeof(bits));
		steps += (long)(bits >> 23) - 127;
#else
		steps += (long)log2l(level); /* guilty */
#endif
	}
	return steps;
}

int main(int argc, char **argv)
{
	long settings = size_argument(argc, argv, 17000), total = 0;
	uint64_t seed = 49;

	for (int i = 0; i < DIRECTIONS; i++)
		power[i] = (float)(3 + 2 * random_below(&seed, 5000));
	for (long setting = 0; setting < settings; setting++)
		total += total_gain((float)(1 + setting % 100));
	printf("%ld\n", total);
	return 0;
}
