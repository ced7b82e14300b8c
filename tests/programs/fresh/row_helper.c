/* Calls a helper from another file for each row of a page. The fix, inlining it, gains nothing.
 *
 * fault: call-overhead in darken_page or darken_row
 * build: gcc -O3 -march=native
 * twin-size: 91000
 */
#include "../workload.h"

enum {
	ROWS = 12,
	WIDTH = 2048
};

static _Alignas(64) uint8_t page[ROWS][WIDTH];
#ifdef FIXED
static inline void darken_row(uint8_t *row, uint8_t ink)
#else
SEPARATE static void darken_row(uint8_t *row, uint8_t ink)
#endif
{
	for (int x = 0; x < WIDTH; x++)
		row[x] = (uint16_t)(row[x] * 230 + (uint8_t)(ink + x) * 26) >> 8;
}

SEPARATE static void darken_page(uint8_t ink)
{
	for (int y = 0; y < ROWS; y++)
		darken_row(page[y], ink + y); /* guilty */
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 140000);
	uint64_t total = 0;

	for (long pass = 0; pass < passes; pass++) {
		darken_page(pass);
		total += page[pass % ROWS][100];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
