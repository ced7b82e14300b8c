/* Stamps a long notice on the rows of a picture, and takes its strlen for each row. The fix
 * measures it once.
 *
 * fault: repeated-work in stamp_rows
 * build: gcc -O3 -march=native
 * twin-size: 130000
 * least-gain: 1.15
 */
#include "../workload.h"

enum {
	NOTICE = 8000,
	ROWS = 32,
	WIDTH = 528
};

static char notice[NOTICE + 1];
static uint8_t picture[ROWS][WIDTH];

SEPARATE static void stamp(uint8_t *row, uint8_t letter)
{
	for (int x = 0; x < WIDTH; x++)
		row[x] = (uint16_t)(row[x] * 220 + (uint8_t)(letter ^ x) * 36) >> 8;
}

SEPARATE static void stamp_rows(const char *text, size_t offset)
{
#ifdef FIXED
	size_t length = strlen(text);
	for (int y = 0; y < ROWS; y++)
		stamp(picture[y], text[length - 1 - offset - y]);
#else
	for (int y = 0; y < ROWS; y++)
		stamp(picture[y], text[strlen(text) - 1 - offset - y]); /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 140000);
	uint64_t seed = 252, total = 0;

	random_text(notice, NOTICE, seed);
	for (long pass = 0; pass < passes; pass++) {
		stamp_rows(notice, pass % 4000);
		total += picture[pass % ROWS][11];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
