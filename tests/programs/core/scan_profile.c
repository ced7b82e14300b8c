/* Finds the ink in each column of a scanned page. The fix walks the page row by row.
 *
 * fault: strided-access in column_ink
 * build: gcc -O2
 * twin-size: 1100
 */
#include "../workload.h"

enum {
	WIDTH = 2480,
	HEIGHT = 1754
};

static uint16_t page[HEIGHT][WIDTH];
static uint32_t ink[WIDTH];

#ifdef FIXED
SEPARATE static void add_row(int y, uint16_t paper)
{
	for (int x = 0; x < WIDTH; x++)
		ink[x] += (uint16_t)(paper - page[y][x]) >> 4;
}
#else
SEPARATE static void column_ink(int x, uint16_t paper)
{
	for (int y = 0; y < HEIGHT; y++)
		ink[x] += (uint16_t)(paper - page[y][x]) >> 4; /* guilty */
}
#endif

static int lightest_column(void)
{
	int best = 0;

	for (int x = 1; x < WIDTH; x++)
		if (ink[x] < ink[best])
			best = x;
	return best;
}

int main(int argc, char **argv)
{
	long pages = size_argument(argc, argv, 150);
	uint64_t seed = 3, total = 0;

	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			page[y][x] = random_below(&seed, 60000);
	for (long i = 0; i < pages; i++) {
		memset(ink, 0, sizeof(ink));
#ifdef FIXED
		for (int y = 0; y < HEIGHT; y++)
			add_row(y, 60000 + i % 1000);
#else
		for (int x = 0; x < WIDTH; x++)
			column_ink(x, 60000 + i % 1000);
#endif
		total += ink[lightest_column()];
	}
	printf("%lu\n", total);
	return 0;
}
