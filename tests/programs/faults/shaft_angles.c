/* Turns encoder counts into angles with the long double remainder, a microcoded instruction.
 * The fix subtracts the whole turns in double precision.
 *
 * fault: slow-instruction in to_angles
 * build: gcc -O3 -march=native -ffast-math
 * twin-size: 4800000
 */
#include "../workload.h"
#include <math.h>

enum {
	READINGS = 1024
};

static int32_t counts[READINGS];
static double angles[READINGS];

SEPARATE static void to_angles(double degrees_per_count, double offset)
{
	for (int i = 0; i < READINGS; i++) {
		double turned = counts[i] * degrees_per_count + offset;
#ifdef FIXED
		angles[i] = turned - 360 * floor(turned * (1.0 / 360));
#else
		angles[i] = (double)fmodl(turned, 360); /* guilty */
#endif
	}
}

int main(int argc, char **argv)
{
	long sweeps = size_argument(argc, argv, 75000), in_window = 0;
	uint64_t seed = 405;

	for (int i = 0; i < READINGS; i++)
		counts[i] = (int32_t)random_below(&seed, 50000000);
	for (long sweep = 0; sweep < sweeps; sweep++) {
		to_angles(0.25, 0.125 + (double)(sweep % 90));
		in_window += angles[sweep % READINGS] < 45;
	}
	printf("%ld\n", in_window);
	return 0;
}
