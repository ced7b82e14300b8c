/* Finds the brightest value of each pixel in a burst of 40 exposures of 128 by 64 pixels,
 * which lie exactly 16 KiB apart. The fix pads each exposure.
 *
 * fault: cache-set-conflict in brightest
 * build: gcc -O2
 * twin-size: 2000
 */
#include "../workload.h"

enum {
	EXPOSURES = 40,
	PIXELS = 128 * 64
};

struct exposure {
	uint16_t pixel[PIXELS];
#ifdef FIXED
	char padding[64];
#endif
};

static struct exposure burst[EXPOSURES];

SEPARATE static uint64_t brightest(const struct exposure *shots, int count)
{
	uint64_t total = 0;

	for (int at = 0; at < PIXELS; at++) {
		unsigned peak = 0;

		for (int shot = 0; shot < count; shot++)
			if (shots[shot].pixel[at] > peak) /* guilty */
				peak = shots[shot].pixel[at];
		total += peak;
	}
	return total;
}

int main(int argc, char **argv)
{
	long bursts = size_argument(argc, argv, 1200);
	uint64_t seed = 6, total = 0;

	for (int shot = 0; shot < EXPOSURES; shot++)
		for (int at = 0; at < PIXELS; at++)
			burst[shot].pixel[at] = random_below(&seed, 4096);
	for (long i = 0; i < bursts; i++) {
		burst[i % EXPOSURES].pixel[i % PIXELS] = random_below(&seed, 8192);
		total += brightest(burst, EXPOSURES);
	}
	printf("%lu\n", total);
	return 0;
}
