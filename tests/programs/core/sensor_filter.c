/* Keeps the sensor readings that pass a moving alarm level. The fix stores without branching.
 *
 * fault: branch-mispredict in select_alarms
 * build: gcc -O2
 * twin-size: 4200
 */
#include "../workload.h"

enum {
	READINGS = 1 << 18
};

struct reading {
	uint16_t sensor;
	uint16_t level;
};

static struct reading readings[READINGS], alarms[READINGS + 1];

SEPARATE static size_t select_alarms(unsigned limit)
{
	size_t count = 0;

	for (size_t i = 0; i < READINGS; i++) {
#ifdef FIXED
		alarms[count] = readings[i];
		count += readings[i].level > limit;
#else
		if (readings[i].level > limit) /* guilty */
			alarms[count++] = readings[i];
#endif
	}
	return count;
}

int main(int argc, char **argv)
{
	long sweeps = size_argument(argc, argv, 560);
	uint64_t seed = 1, total = 0;

	for (size_t i = 0; i < READINGS; i++) {
		readings[i].sensor = i % 500;
		readings[i].level = random_below(&seed, 4096);
	}
	for (long sweep = 0; sweep < sweeps; sweep++) {
		size_t count = select_alarms(1900 + sweep % 300);

		total += count + alarms[count / 2].sensor;
	}
	printf("%lu\n", total);
	return 0;
}
