/* Fills a key structure field by field and hashes it as one 64-bit word.
 * The fix puts the word together with shifts.
 *
 * fault: store-forwarding in hash_cells or hash_key
 * build: gcc -O2
 * twin-size: 64000
 */
#include "../workload.h"

enum {
	CELLS = 4096
};

struct key {
	uint32_t row;
	uint16_t column, sheet;
};

static uint32_t rows[CELLS];
static uint16_t columns[CELLS];

SEPARATE static uint32_t hash_key(const void *key)
{
	uint64_t word;

	memcpy(&word, key, sizeof word); /* guilty */
	return (word * 0x9e3779b97f4a7c15U) >> 40;
}

SEPARATE static uint64_t hash_cells(uint16_t sheet)
{
	uint64_t total = 0;

	for (int i = 0; i < CELLS; i++) {
#ifdef FIXED
		uint64_t key = rows[i] | (uint64_t)columns[i] << 32 | (uint64_t)sheet << 48;
#else
		struct key key = { rows[i], columns[i], sheet }; /* guilty */
#endif
		total += hash_key(&key);
	}
	return total;
}

int main(int argc, char **argv)
{
	long sheets = size_argument(argc, argv, 28000);
	uint64_t seed = 19, total = 0;

	for (int i = 0; i < CELLS; i++) {
		rows[i] = random_below(&seed, 1000000);
		columns[i] = random_below(&seed, 16384);
	}
	for (long sheet = 0; sheet < sheets; sheet++)
		total += hash_cells((uint16_t)sheet);
	printf("%lu\n", total);
	return 0;
}
