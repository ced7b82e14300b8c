/* Byte stores may alias the image's own fields, so the loop handles one pixel at a time.
 * The fix copies the fields to locals, and the compiler vectorises.
 *
 * fault: scalar-loop in brighten
 * build: gcc -O3 -march=native
 * twin-size: 3000000
 */
#include "../workload.h"

struct image {
	uint8_t *pixels;
	size_t count;
	uint8_t lift, mask;
};

SEPARATE static void brighten(struct image *image)
{
#ifdef FIXED
	const struct image local = *image, *view = &local;
#else
	const struct image *view = image;
#endif

	for (size_t i = 0; i < view->count; i++)
		view->pixels[i] = (view->pixels[i] + view->lift) ^ view->mask; /* guilty */
}

int main(int argc, char **argv)
{
	long frames = size_argument(argc, argv, 50000);
	static _Alignas(64) uint8_t pixels[192 * 128];
	struct image image = { .pixels = pixels, .count = sizeof(pixels) };
	uint64_t total = 0;

	random_text((char *)pixels, sizeof(pixels), 47);
	for (long frame = 0; frame < frames; frame++) {
		image.lift = frame % 16;
		image.mask = frame % 3;
		brighten(&image);
		total += pixels[frame % sizeof(pixels)];
	}
	printf("%lu\n", total);
	return 0;
}
