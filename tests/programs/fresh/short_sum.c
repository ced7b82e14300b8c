/* Adds eight gains in one chain before it scales a long block. The fix, a tree of additions, gains
 * nothing.
 *
 * fault: dependency-chain in mean_gain
 * build: gcc -O3 -march=native
 * twin-size: 1100000
 */
#include "../workload.h"

enum {
	SAMPLES = 6000
};

static float gains[8], block[SAMPLES];

static float mean_gain(void)
{
#ifdef FIXED
	return (((gains[0] + gains[1]) + (gains[2] + gains[3])) +
		((gains[4] + gains[5]) + (gains[6] + gains[7]))) /
	       8;
#else
	float sum = 0;
	for (int i = 0; i < 8; i++)
		sum += gains[i]; /* guilty */
	return sum / 8;
#endif
}

SEPARATE static void follow_gain(void)
{
	float gain = mean_gain();

	for (int i = 0; i < SAMPLES; i++)
		block[i] += (gain - block[i]) * 0.25f;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 1700000);
	uint64_t seed = 662, total = 0;

	for (int i = 0; i < 8; i++)
		gains[i] = 1 + random_below(&seed, 50);
	for (long pass = 0; pass < passes; pass++) {
		gains[pass % 8] = 1 + pass % 50;
		follow_gain();
		total += (uint64_t)block[pass % SAMPLES];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
