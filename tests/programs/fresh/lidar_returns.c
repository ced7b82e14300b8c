/* Keeps the near returns of a lidar with a branch, then smooths the map. The fix stores always and
 * advances by the comparison.
 *
 * fault: branch-mispredict in keep_near
 * build: gcc -O3 -march=native
 * twin-size: 870
 * least-gain: 1.15
 */
#include "../workload.h"

enum {
	RETURNS = 60000,
	CELLS = 4000,
	SMOOTHINGS = 1248
};

static uint16_t ranges[RETURNS], near[RETURNS];
static uint32_t map[CELLS];

SEPARATE static int keep_near(uint16_t limit)
{
	int count = 0;

	for (int i = 0; i < RETURNS; i++) {
#ifdef FIXED
		near[count] = ranges[i];
		count += ranges[i] < limit;
#else
		if (ranges[i] < limit) /* guilty */
			near[count++] = ranges[i];
#endif
	}
	return count;
}

SEPARATE static void smooth(uint32_t level)
{
	for (int i = 0; i < CELLS; i++)
		map[i] = (map[i] * 7 + level + i) >> 3;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 920);
	uint64_t seed = 488, total = 0;

	for (int i = 0; i < RETURNS; i++)
		ranges[i] = random_below(&seed, 1000);
	for (long pass = 0; pass < passes; pass++) {
		int count = keep_near(480 + pass % 40);
		for (int i = 0; i < SMOOTHINGS; i++)
			smooth(near[i % count]);
		total += map[9];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
