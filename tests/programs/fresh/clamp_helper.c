/* Limits control values with a helper from another file, then integrates a plant. The fix lets the
 * helper be inlined.
 *
 * fault: call-overhead in limit_controls or clamp
 * build: gcc -O3 -march=native
 * twin-size: 200000
 * least-gain: 1.15
 */
#include "../workload.h"

enum {
	CONTROLS = 500,
	STATES = 22464
};

static int controls[CONTROLS], limited[CONTROLS];
static float states[STATES];
#ifdef FIXED
static inline int clamp(int value, int limit)
#else
SEPARATE static int clamp(int value, int limit)
#endif
{
	return value > limit ? limit : value;
}

SEPARATE static void limit_controls(int limit)
{
	for (int i = 0; i < CONTROLS; i++)
		limited[i] = clamp(controls[i], limit); /* guilty */
}

SEPARATE static void integrate(float drive)
{
	for (int i = 0; i < STATES; i++)
		states[i] += 0.01f * (drive - states[i] * (1 + 0.001f * states[i]));
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 210000);
	uint64_t seed = 532, total = 0;

	for (int i = 0; i < CONTROLS; i++)
		controls[i] = 1 + random_below(&seed, 200);
	for (long pass = 0; pass < passes; pass++) {
		limit_controls(100 + pass % 50);
		integrate(limited[pass % CONTROLS]);
		total += (uint64_t)states[3];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
