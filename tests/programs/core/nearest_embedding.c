/* Finds the stored vector nearest to each query. The fix sums in several accumulators.
 *
 * fault: dependency-chain in similarity
 * build: gcc -O2
 * twin-size: 51000
 */
#include "../workload.h"

enum {
	DIMENSIONS = 2048,
	STORED = 48
};

static float stored[STORED][DIMENSIONS], query[DIMENSIONS];

SEPARATE static float similarity(const float *a, const float *b)
{
	float sum = 0;

#ifdef FIXED
	float part[16] = { 0 };

	for (int i = 0; i < DIMENSIONS; i += 16)
#pragma GCC unroll 16
		for (int lane = 0; lane < 16; lane++)
			part[lane] += a[i + lane] * b[i + lane];
	for (int lane = 0; lane < 16; lane++)
		sum += part[lane];
#else
	for (int i = 0; i < DIMENSIONS; i++)
		sum += a[i] * b[i]; /* guilty */
#endif
	return sum;
}

int main(int argc, char **argv)
{
	long queries = size_argument(argc, argv, 10000);
	uint64_t seed = 6;
	double total = 0;

	/* Small whole numbers, so that the order of a sum does not change it. */
	for (int row = 0; row < STORED; row++)
		for (int i = 0; i < DIMENSIONS; i++)
			stored[row][i] = (float)random_below(&seed, 16);
	for (long q = 0; q < queries; q++) {
		float best = 0;

		query[random_below(&seed, DIMENSIONS)] = (float)random_below(&seed, 16);
		for (int row = 0; row < STORED; row++) {
			float score = similarity(stored[row], query);

			best = score > best ? score : best;
		}
		total += best;
	}
	printf("%.0f\n", total);
	return 0;
}
