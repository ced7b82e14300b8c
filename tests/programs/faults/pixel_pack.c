/* Builds each pixel byte by byte and reads it back as one word. The fix builds it with shifts.
 *
 * fault: store-forwarding in to_rgba
 * build: gcc -O2
 * twin-size: 150000
 */
#include "../workload.h"

enum {
	PIXELS = 4096
};

union pixel {
	uint8_t channel[4];
	uint32_t word;
};

static uint8_t grey[PIXELS];
static union pixel line[PIXELS];

/* Returns a checksum of the line. */
SEPARATE static uint32_t to_rgba(union pixel *out, const uint8_t *tint)
{
	uint32_t sum = 0;

	for (int i = 0; i < PIXELS; i++) {
#ifdef FIXED
		out[i].word = tint[grey[i]] | tint[grey[i] + 256] << 8 | tint[grey[i] + 512] << 16;
#else
		out[i].channel[0] = tint[grey[i]];
		out[i].channel[1] = tint[grey[i] + 256];
		out[i].channel[2] = tint[grey[i] + 512];
#endif
		sum += out[i].word; /* guilty */
	}
	return sum;
}

int main(int argc, char **argv)
{
	long lines = size_argument(argc, argv, 31000);
	static uint8_t tint[768];
	uint64_t total = 0;

	random_text((char *)grey, sizeof(grey), 39);
	random_text((char *)tint, sizeof(tint), 40);
	for (long y = 0; y < lines; y++) {
		grey[y % PIXELS]++;
		total += to_rgba(line, tint);
	}
	printf("%lu\n", total);
	return 0;
}
