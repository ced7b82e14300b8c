/* Cools a heat map column by column, and lists the hot cells of a noisy strip with a branch. The
 * fixes go by rows and advance by the comparison.
 *
 * fault: strided-access in cool
 * fault: branch-mispredict in list_hot
 * build: clang -O2
 * twin-size: 460
 * least-gain: 1.15
 */
#include "../workload.h"

enum {
	SIDE = 1500,
	STRIP = 1000000
};

static uint32_t heat[SIDE][SIDE], hot[STRIP];
static uint8_t strip[STRIP];

SEPARATE static void cool(uint32_t ambient)
{
#ifdef FIXED
	for (int y = 0; y < SIDE; y++)
		for (int x = 0; x < SIDE; x++)
#else
	for (int x = 0; x < SIDE; x++)
		for (int y = 0; y < SIDE; y++)
#endif
			heat[y][x] = (heat[y][x] + ambient) / 2; /* guilty */
}

SEPARATE static uint32_t list_hot(uint8_t limit)
{
	uint32_t count = 0;

	for (int i = 0; i < STRIP; i++) {
#ifdef FIXED
		hot[count] = i;
		count += strip[i] > limit;
#else
		if (strip[i] > limit) /* guilty */
			hot[count++] = i;
#endif
	}
	return count;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 84);
	uint64_t seed = 268, total = 0;

	for (int i = 0; i < STRIP; i++)
		strip[i] = random_below(&seed, 256);
	for (long pass = 0; pass < passes; pass++) {
		cool(pass);
		total += list_hot(120 + pass % 16);
		total += heat[pass % SIDE][5] + hot[pass % 1000];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
