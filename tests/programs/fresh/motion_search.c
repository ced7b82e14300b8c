/* Fades video, and checks each block's difference against a budget after every pixel, which keeps
 * that loop scalar. The fix checks at the end.
 *
 * fault: scalar-loop in over_budget
 * build: gcc -O3 -march=native
 * twin-size: 120000
 * least-gain: 1.15
 */
#include "../workload.h"

enum {
	BLOCK = 2048,
	FRAME = 57552
};

static uint8_t before[BLOCK], after[BLOCK], frame[FRAME];

SEPARATE static int over_budget(int budget)
{
	int difference = 0;

	for (int i = 0; i < BLOCK; i++) {
		difference += abs(before[i] - after[i]); /* guilty */
#ifndef FIXED
		if (difference > budget) /* guilty */
			break;
#endif
	}
	return difference > budget;
}

SEPARATE static void fade(uint8_t level)
{
	for (int i = 0; i < FRAME; i++)
		frame[i] = (uint16_t)(frame[i] * 200 + level * 56) >> 8;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 130000);
	uint64_t seed = 222, total = 0;

	for (int i = 0; i < BLOCK; i++) {
		before[i] = random_below(&seed, 200);
		after[i] = before[i] + random_below(&seed, 9);
	}
	for (long pass = 0; pass < passes; pass++) {
		fade(pass);
		total += over_budget(8000 + pass % 1000) + frame[pass % FRAME];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
