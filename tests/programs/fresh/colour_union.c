/* Builds each pixel byte by byte in a union and reads it back as a word. The fix uses shifts.
 *
 * fault: store-forwarding in swap_channels or pack
 * build: gcc -O2
 * twin-size: 52000
 */
#include "../workload.h"

enum {
	PIXELS = 4000
};

union pixel {
	uint8_t channel[4];
	uint32_t word;
};

static uint8_t red[PIXELS], green[PIXELS];

SEPARATE static void pack(union pixel *pixel, uint8_t r, uint8_t g)
{
#ifdef FIXED
	pixel->word = r | (uint32_t)g << 16 | (pixel->word & 0xff00ff00);
#else
	pixel->channel[0] = r;
	pixel->channel[2] = g; /* guilty */
#endif
}

SEPARATE static uint64_t swap_channels(uint32_t backdrop)
{
	uint64_t sum = 0;

	for (int i = 0; i < PIXELS; i++) {
		union pixel pixel = { .word = backdrop };
		pack(&pixel, green[i], red[i]);
		sum += pixel.word; /* guilty */
	}
	return sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 17000);
	uint64_t seed = 369, total = 0;

	for (int i = 0; i < PIXELS; i++) {
		red[i] = random_below(&seed, 256);
		green[i] = random_below(&seed, 256);
	}
	for (long pass = 0; pass < passes; pass++)
		total += swap_channels(pass << 8);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
