/* Rotates a corner of a texture whose rows are 4,096 bytes apart. The fix pads the rows.
 *
 * fault: cache-set-conflict in rotate
 * build: gcc -O2
 * twin-size: 5700
 */
#include "../workload.h"

#ifdef FIXED
enum {
	PITCH = 1024 + 16
};
#else
enum {
	PITCH = 1024
};
#endif
enum {
	SIDE = 192
};

static uint32_t texture[SIDE][PITCH], turned[SIDE][SIDE + 16];

SEPARATE static void rotate(void)
{
	for (int x = 0; x < SIDE; x++)
		for (int y = 0; y < SIDE; y++)
			turned[x][SIDE - 1 - y] = texture[y][x]; /* guilty */
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 4800);
	uint64_t seed = 178, total = 0;

	for (int y = 0; y < SIDE; y++)
		for (int x = 0; x < SIDE; x++)
			texture[y][x] = random_next(&seed);
	for (long pass = 0; pass < passes; pass++) {
		rotate();
		total += turned[pass % SIDE][7];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
