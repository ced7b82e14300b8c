/* Clears and tests the floating-point flags around every product. The fix does so around the whole
 * block.
 *
 * fault: slow-instruction in amplify
 * build: gcc -O2
 * twin-size: 1600000
 */
#include "../workload.h"
#include <fenv.h>

enum {
	SAMPLES = 2000
};

static float samples[SAMPLES], louder[SAMPLES];

SEPARATE static int amplify(float gain)
{
	int overflowed = 0;
	feclearexcept(FE_ALL_EXCEPT);
	for (int i = 0; i < SAMPLES; i++) {
		louder[i] = samples[i] * gain;
#ifndef FIXED
		overflowed |= fetestexcept(FE_OVERFLOW); /* guilty */
		feclearexcept(FE_ALL_EXCEPT);		 /* guilty */
#endif
	}
	return overflowed | fetestexcept(FE_OVERFLOW);
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 3200);
	uint64_t seed = 527, total = 0;

	for (int i = 0; i < SAMPLES; i++)
		samples[i] = random_below(&seed, 1000);
	for (long pass = 0; pass < passes; pass++) {
		total += amplify(1 + pass % 8);
		total += (uint64_t)louder[pass % SAMPLES];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
