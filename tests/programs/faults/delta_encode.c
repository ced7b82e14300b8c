/* Encodes a block as differences into a buffer that lies just over a page after it.
 * The fix moves the output by half a page.
 *
 * fault: 4k-aliasing in encode
 * build: clang -O2
 * twin-size: 4200000
 */
#include "../workload.h"

enum {
	READINGS = 1024
};

struct encoder {
	uint32_t readings[READINGS];
	uint32_t header[12];
#ifdef FIXED
	uint32_t padding[READINGS / 2];
#endif
	uint32_t deltas[READINGS];
};

static _Alignas(64) struct encoder encoder;

SEPARATE static void encode(uint32_t *restrict deltas, const uint32_t *restrict readings)
{
	for (int i = 0; i < READINGS - 4; i++) {
		uint32_t change = readings[i + 4] - readings[i]; /* guilty */

		deltas[i] = change << 1 ^ -(change >> 31);
	}
}

int main(int argc, char **argv)
{
	long blocks = size_argument(argc, argv, 6600000);
	uint64_t seed = 114, total = 0;

	for (long block = 0; block < blocks; block++) {
		encoder.readings[block % READINGS] = random_below(&seed, 5000);
		encoder.header[0]++;
		encode(encoder.deltas, encoder.readings);
		total += encoder.deltas[block % READINGS];
	}
	printf("%u %lu\n", encoder.header[0], total);
	return 0;
}
