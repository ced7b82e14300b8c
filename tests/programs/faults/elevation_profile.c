/* Fetches each height of a terrain file with its own pread.
 * The fix reads the tile once for each survey.
 *
 * fault: small-syscalls in total_climb
 * build: clang -O2
 * twin-size: 56000
 */
#include "../workload.h"
#include <unistd.h>

enum {
	POINTS = 16384
};

static int16_t heights[POINTS];

SEPARATE static long total_climb(int terrain, int sea_level)
{
	int climb = 0;

#ifdef FIXED
	require(pread(terrain, heights, sizeof(heights), 0) == sizeof(heights), "pread");
#else
	for (long i = 0; i < POINTS; i++)
		require(pread(terrain, &heights[i], 2, i * 2) == 2, "pread"); /* guilty */
#endif
	for (int i = 1; i < POINTS; i++) {
		int rise = heights[i] - heights[i - 1];

		climb += (rise > 0) * (heights[i] > sea_level) * rise;
	}
	return climb;
}

int main(int argc, char **argv)
{
	long surveys = size_argument(argc, argv, 95), total = 0;
	FILE *file = tmpfile();
	uint64_t seed = 414;

	require(file != NULL, "tmpfile");
	for (int i = 0; i < POINTS; i++)
		heights[i] = (int16_t)random_below(&seed, 900);
	require(write(fileno(file), heights, sizeof(heights)) == sizeof(heights), "write");
	for (long survey = 0; survey < surveys; survey++)
		total += total_climb(fileno(file), (int)(survey % 50));
	fclose(file);
	printf("%ld\n", total);
	return 0;
}
