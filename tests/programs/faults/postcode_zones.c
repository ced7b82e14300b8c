/* Finds the delivery zone of each postcode with a textbook binary search.
 * The fix halves the range without a branch.
 *
 * fault: branch-mispredict in zone_total or zone_of
 * build: gcc -O2
 * twin-size: 880
 */
#include "../workload.h"

enum {
	ZONES = 256,
	PARCELS = 100000,
	CODES = ZONES * 390
};

static uint32_t first_code[ZONES], postcodes[PARCELS];

static inline uint32_t zone_of(uint32_t code)
{
	uint32_t low = 0;
#ifdef FIXED
	for (uint32_t half = ZONES / 2; half; half /= 2)
		low += first_code[low + half] <= code ? half : 0;
#else
	uint32_t high = ZONES - 1;

	while (low < high) {
		uint32_t middle = (low + high) / 2;

		if (code < first_code[middle]) /* guilty */
			high = middle - 1;
		else if (code >= first_code[middle + 1]) /* guilty */
			low = middle + 1;
		else
			return middle;
	}
#endif
	return low;
}

SEPARATE static uint64_t zone_total(const uint32_t *codes)
{
	uint64_t total = 0;

	for (int i = 0; i < PARCELS; i++)
		total += zone_of(codes[i]);
	return total;
}

int main(int argc, char **argv)
{
	long days = size_argument(argc, argv, 180);
	uint64_t seed = 5, total = 0;

	for (int i = 1; i < ZONES; i++)
		first_code[i] = i * 390 + random_below(&seed, 300);
	for (int i = 0; i < PARCELS; i++)
		postcodes[i] = random_below(&seed, CODES);
	for (long day = 0; day < days; day++) {
		postcodes[day % PARCELS] = random_below(&seed, CODES);
		total += zone_total(postcodes);
	}
	printf("%lu\n", total);
	return 0;
}
