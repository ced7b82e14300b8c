/* Counts a 96 MB survey into height bands, with one pass for each band.
 * The fix counts every band in one slice before it goes on to the next.
 *
 * fault: memory-bandwidth in count_below
 * build: clang -O3 -march=native
 * twin-size: 640
 */
#include "../workload.h"

enum {
	POINTS = 24 << 20,
#ifdef FIXED
	SLICE = 8192
#else
	SLICE = POINTS
#endif
};

SEPARATE static uint32_t count_below(const float *heights, size_t count, float limit)
{
	uint32_t below = 0;

	for (size_t i = 0; i < count; i++)
		below += heights[i] < limit; /* guilty */
	return below;
}

int main(int argc, char **argv)
{
	long bands = size_argument(argc, argv, 180);
	float *heights = aligned_alloc(64, POINTS * sizeof *heights);
	uint64_t total = 0;

	require(heights != NULL, "aligned_alloc");
	for (int i = 0; i < POINTS; i++)
		heights[i] = (float)((i * 37) & 2047);
	for (size_t start = 0; start < POINTS; start += SLICE)
		for (long band = 0; band < bands; band++)
			total += count_below(heights + start, SLICE, (float)band * 2.5F);
	free(heights);
	printf("%lu\n", total);
	return 0;
}
