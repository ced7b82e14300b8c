/* Applies each adjustment to a whole 80 MB photograph. The fix applies all to one strip at a time.
 *
 * fault: memory-bandwidth in adjust
 * build: gcc -O3 -march=native
 * twin-size: 620
 */
#include "../workload.h"
#include <sys/mman.h>

enum {
	PIXELS = 20 << 20,
	HUGE_PAGE = 2 << 20
};
#ifdef FIXED
enum {
	STRIP = 4096
};
#else
enum {
	STRIP = PIXELS
};
#endif

SEPARATE static void adjust(float *pixels, float gain, float offset)
{
	for (size_t i = 0; i < STRIP; i++)
		pixels[i] = pixels[i] * gain + offset; /* guilty */
}

static float *load_photograph(void)
{
	float *pixels = aligned_alloc(HUGE_PAGE, PIXELS * sizeof(float));

	require(pixels != NULL, "aligned_alloc");
	madvise(pixels, PIXELS * sizeof(float), MADV_HUGEPAGE);
	for (int i = 0; i < PIXELS; i++)
		pixels[i] = (float)(i & 4095);
	return pixels;
}

int main(int argc, char **argv)
{
	long adjustments = size_argument(argc, argv, 190);
	float *pixels = load_photograph();

	for (size_t strip = 0; strip < PIXELS; strip += STRIP)
		for (long step = 0; step < adjustments; step++)
			adjust(pixels + strip, step & 1 ? 0.5F : 2, (float)(step & 7));
	printf("%.1f\n", pixels[1234] + pixels[PIXELS - 1]);
	free(pixels);
	return 0;
}
