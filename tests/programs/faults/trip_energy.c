/* Integrates a battery's power over each trip in one running sum.
 * The fix keeps several partial sums.
 *
 * fault: dependency-chain in energy_used
 * build: clang -O3 -march=native
 * twin-size: 5400000
 */
#include "../workload.h"

enum {
	READINGS = 1536,
	PARTS = 32
};

static double volts[READINGS], amps[READINGS];

SEPARATE static double energy_used(double idle_amps)
{
	double joules = 0;
#ifdef FIXED
	double part[PARTS] = { 0 };

	for (int i = 0; i < READINGS; i += PARTS)
		for (int k = 0; k < PARTS; k++)
			part[k] += volts[i + k] * (amps[i + k] - idle_amps);
	for (int k = 0; k < PARTS; k++)
		joules += part[k];
#else
	for (int i = 0; i < READINGS; i++)
		joules += volts[i] * (amps[i] - idle_amps); /* guilty */
#endif
	return joules;
}

int main(int argc, char **argv)
{
	long trips = size_argument(argc, argv, 360000);
	uint64_t seed = 401;
	double total = 0;

	for (int i = 0; i < READINGS; i++) {
		volts[i] = 44 + random_below(&seed, 32) * 0.25;
		amps[i] = 4 + random_below(&seed, 40) * 0.5;
	}
	for (long trip = 0; trip < trips; trip++)
		total += energy_used((double)(trip % 4));
	printf("%.0f\n", total);
	return 0;
}
