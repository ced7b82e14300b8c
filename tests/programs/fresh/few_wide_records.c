/* Reads one field of each of a desk's 200 wide channels, which all fit the first cache. The fix,
 * narrow records, gains nothing.
 *
 * fault: sparse-line-use in mix_faders
 * build: gcc -O2
 * twin-size: 2900000
 */
#include "../workload.h"

enum {
	CHANNELS = 200
};

static struct channel {
	uint32_t fader;
#ifndef FIXED
	char label[60];
#endif
} channels[CHANNELS];

SEPARATE static uint64_t mix_faders(uint64_t master)
{
	uint64_t level = 0;

	for (int i = 0; i < CHANNELS; i++) {
		uint64_t gain = channels[i].fader * master; /* guilty */
		level += (gain >> 8) * (gain & 255);
	}
	return level;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 4400000);
	uint64_t seed = 290, total = 0;

	for (int i = 0; i < CHANNELS; i++)
		channels[i].fader = random_below(&seed, 1024);
	for (long pass = 0; pass < passes; pass++)
		total += mix_faders(pass % 256);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
