/* Clears and tests the floating-point flags around every value to detect overflow.
 * The fix does so once for the batch.
 *
 * fault: slow-instruction in scale_readings
 * build: clang -O2
 * twin-size: 460000
 */
#include "../workload.h"
#include <fenv.h>

enum {
	READINGS = 2048
};

static float raw[READINGS], scaled[READINGS];

SEPARATE static int scale_readings(float gain)
{
	int overflowed = 0;

#ifdef FIXED
	feclearexcept(FE_OVERFLOW);
	for (int i = 0; i < READINGS; i++)
		scaled[i] = (raw[i] - 512) * gain;
	overflowed = fetestexcept(FE_OVERFLOW);
#else
	for (int i = 0; i < READINGS; i++) {
		feclearexcept(FE_OVERFLOW); /* guilty */
		scaled[i] = (raw[i] - 512) * gain;
		overflowed |= fetestexcept(FE_OVERFLOW); /* guilty */
	}
#endif
	return overflowed;
}

int main(int argc, char **argv)
{
	long batches = size_argument(argc, argv, 3400);
	uint64_t seed = 206;
	double total = 0;

	for (int i = 0; i < READINGS; i++)
		raw[i] = (float)random_below(&seed, 4096);
	for (long batch = 0; batch < batches; batch++) {
		require(!scale_readings((float)(1 + batch % 9)), "a reading overflowed");
		total += scaled[batch % READINGS];
	}
	printf("%.0f\n", total);
	return 0;
}
