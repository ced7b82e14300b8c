/* Checksums a firmware image, which it reads with fread one byte at a time.
 * The fix reads it in blocks.
 *
 * fault: stream-overhead in image_sum
 * build: gcc -O3
 * twin-size: 1600
 */
#include "../workload.h"

enum {
	IMAGE = 1 << 18
};

static inline uint32_t scramble(uint32_t byte, uint32_t key)
{
	uint32_t mixed = (byte + key) * 0x9e3779b1U;

	return (mixed ^ mixed >> 15) * 0x85ebca6bU >> 7;
}

SEPARATE static uint32_t image_sum(FILE *image, uint32_t key)
{
	uint32_t sum = 0;
#ifdef FIXED
	static unsigned char block[1 << 16];

	for (size_t got; (got = fread(block, 1, sizeof block, image)) > 0;)
		for (size_t i = 0; i < got; i++)
			sum += scramble(block[i], key);
#else
	unsigned char byte;

	while (fread(&byte, 1, 1, image) == 1) /* guilty */
		sum += scramble(byte, key);
#endif
	return sum;
}

int main(int argc, char **argv)
{
	long devices = size_argument(argc, argv, 110);
	static char content[IMAGE];
	FILE *image = tmpfile();
	uint64_t total = 0;

	require(image != NULL, "tmpfile");
	random_text(content, IMAGE, 214);
	require(fwrite(content, IMAGE, 1, image) == 1, "writing the image");
	for (long device = 0; device < devices; device++) {
		rewind(image);
		total += image_sum(image, (uint32_t)device);
	}
	fclose(image);
	printf("%lu\n", total);
}
