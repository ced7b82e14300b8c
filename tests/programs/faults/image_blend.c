/* Blends two images through accessors from another source file. The fix lets them be inlined.
 *
 * fault: call-overhead in blend or pixel_*
 * build: gcc -O3
 * twin-size: 83000
 */
#include "../workload.h"

#ifdef FIXED
#define ACCESSOR inline
#else
#define ACCESSOR SEPARATE
#endif

enum {
	WIDTH = 320,
	HEIGHT = 200
};

struct image {
	uint8_t pixels[HEIGHT][WIDTH];
};

static struct image front, back, screen;

static ACCESSOR unsigned pixel_get(const struct image *image, int x, int y)
{
	return image->pixels[y][x]; /* guilty */
}

static ACCESSOR void pixel_set(struct image *image, int x, int y, unsigned value)
{
	image->pixels[y][x] = value; /* guilty */
}

SEPARATE static void blend(uint8_t alpha)
{
	for (int y = 0; y < HEIGHT; y++) {
		for (int x = 0; x < WIDTH; x++) {
			unsigned near = pixel_get(&front, x, y), far = pixel_get(&back, x, y);

			pixel_set(&screen, x, y,
				  (near * alpha + far * (255 - alpha)) >> 8); /* guilty */
		}
	}
}

int main(int argc, char **argv)
{
	long frames = size_argument(argc, argv, 2600);
	uint64_t total = 0;

	random_text((char *)&front, sizeof(front), 25);
	random_text((char *)&back, sizeof(back), 26);
	for (long frame = 0; frame < frames; frame++) {
		blend(frame % 256);
		total += screen.pixels[frame % HEIGHT][frame % WIDTH];
	}
	printf("%lu\n", total);
	return 0;
}
