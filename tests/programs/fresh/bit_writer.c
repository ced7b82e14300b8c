/* Appends codes to a bit stream by loading, changing and storing eight bytes that overlap the last
 * store. The fix keeps the pending bits in a register.
 *
 * fault: store-forwarding in write_codes
 * build: clang -O2
 * twin-size: 71000
 */
#include "../workload.h"

enum {
	CODES = 6000
};

static uint16_t codes[CODES];
static uint8_t stream[2 * CODES + 8];

SEPARATE static uint32_t write_codes(uint32_t width)
{
	uint64_t word = 0;
	uint32_t bit = 0;
	memset(stream, 0, sizeof stream);
	for (int i = 0; i < CODES; i++) {
#ifndef FIXED
		memcpy(&word, stream + bit / 8, sizeof word); /* guilty */
#endif
		word |= (uint64_t)codes[i] << bit % 8;
		memcpy(stream + bit / 8, &word, sizeof word);
#ifdef FIXED
		word >>= (bit % 8 + width) & ~7U;
#endif
		bit += width;
	}
	return bit / 8;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 13000);
	uint64_t seed = 441, total = 0;

	for (int i = 0; i < CODES; i++)
		codes[i] = random_below(&seed, 512);
	for (long pass = 0; pass < passes; pass++) {
		uint32_t bytes = write_codes(9 + pass % 4);
		total += stream[pass % bytes];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
