/* Renders the frames of a fade, each into a newly mapped buffer. The fix reuses one buffer.
 *
 * fault: page-faults in render
 * build: gcc -O2
 * twin-size: 6200
 */
#include "../workload.h"
#include <sys/mman.h>

enum {
	WIDTH = 640,
	HEIGHT = 480,
	FRAME_BYTES = WIDTH * HEIGHT * 4
};

static uint32_t *frame_new(void)
{
	void *frame =
		mmap(NULL, FRAME_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	require(frame != MAP_FAILED, "mmap");
	return frame;
}

SEPARATE static void render(uint32_t *frame, uint32_t time)
{
	for (uint32_t y = 0; y < HEIGHT; y++) {
		for (uint32_t x = 0; x < WIDTH; x++) {
			uint32_t red = (x + time) & 255, green = (y + time) & 255;

			frame[y * WIDTH + x] =
				red << 16 | green << 8 | (red + green) / 2; /* guilty */
		}
	}
}

int main(int argc, char **argv)
{
	long frames = size_argument(argc, argv, 980);
	uint32_t *frame = frame_new();
	uint64_t total = 0;

	for (long time = 0; time < frames; time++) {
		render(frame, time);
		total += frame[time * 7919 % (WIDTH * HEIGHT)];
#ifndef FIXED
		munmap(frame, FRAME_BYTES);
		frame = frame_new();
#endif
	}
	munmap(frame, FRAME_BYTES);
	printf("%lu\n", total);
	return 0;
}
