/* Searches for the motion of a video block, built without optimisation. The fix is -O2.
 *
 * fault: unoptimized-build in block_difference
 * build: gcc -O0
 * twin-flags: -O2
 * twin-size: 46000
 */
#include "../workload.h"

enum {
	SIDE = 128,
	BLOCK = 32,
	REACH = 16
};

static uint8_t previous[SIDE][SIDE], current[SIDE][SIDE];

SEPARATE static int block_difference(int left, int top)
{
	int sum = 0;

	for (int y = 0; y < BLOCK; y++)
		for (int x = 0; x < BLOCK; x++)
			sum += abs(current[y][x] - previous[top + y][left + x]); /* guilty */
	return sum;
}

static int best_match(int origin)
{
	int best = BLOCK * BLOCK * 255;

	for (int top = origin; top < origin + REACH; top++) {
		for (int left = origin; left < origin + REACH; left++) {
			int difference = block_difference(left, top);

			best = difference < best ? difference : best;
		}
	}
	return best;
}

int main(int argc, char **argv)
{
	long blocks = size_argument(argc, argv, 1400), total = 0;

	random_text((char *)previous, sizeof(previous), 51);
	random_text((char *)current, sizeof(current), 52);
	for (long block = 0; block < blocks; block++)
		total += best_match((int)(block % (SIDE - BLOCK - REACH)));
	printf("%ld\n", total);
	return 0;
}
