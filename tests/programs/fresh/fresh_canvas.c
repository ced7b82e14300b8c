/* Maps a new canvas for each clip, and then draws thousands of frames on it. The fix, one canvas,
 * gains nothing.
 *
 * fault: page-faults in render_clip
 * build: clang -O3 -march=native
 * twin-size: 49
 */
#include "../workload.h"
#include <sys/mman.h>

enum {
	PIXELS = 32768,
	FRAMES = 3000,
	BYTES = PIXELS * sizeof(uint32_t)
};

SEPARATE static void draw(uint32_t *canvas, uint32_t frame)
{
	for (int i = 0; i < PIXELS; i++)
		canvas[i] = (canvas[i] >> 1) + (i ^ frame);
}

SEPARATE static uint32_t render_clip(uint32_t clip)
{
	static uint32_t *canvas;
	if (!canvas)
		canvas = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
			      0);
	require(canvas != MAP_FAILED, "mmap");
	memset(canvas, 0, BYTES); /* guilty */
	for (int frame = 0; frame < FRAMES; frame++)
		draw(canvas, clip + frame);
	uint32_t corner = canvas[5];
#ifndef FIXED
	munmap(canvas, BYTES);
	canvas = NULL;
#endif
	return corner;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 91);
	uint64_t total = 0;

	for (long pass = 0; pass < passes; pass++)
		total += render_clip(pass);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
