#define STBI_ONLY_JPEG
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_PERLIN_IMPLEMENTATION
#include "driver.h"
#include "stb_image.h"
#include "stb_image_write.h"
#include "stb_perlin.h"

enum {
	SIDE = 320
};
static unsigned char image[SIDE * SIDE * 3], jpeg[sizeof(image)];
static int jpeg_size;

static void paint(void)
{
	for (int i = 0; i < SIDE * SIDE * 3; i++)
		image[i] = i % (SIDE * 3) / 5 + i / (SIDE * 24) + next_random() % 12;
}

static void append(void *context, void *bytes, int size)
{
	memcpy(jpeg + jpeg_size, bytes, size);
	jpeg_size += size;
}

static void print(void *context, void *bytes, int size)
{
	fwrite(bytes, 1, size, stdout);
}

static void encode(void)
{
	paint();
	REPEAT(1)
		stbi_write_jpg_to_func(print, NULL, SIDE, SIDE, 3, image, 90);
}

static void decode(void)
{
	int width, height;

	paint();
	stbi_write_jpg_to_func(append, NULL, SIDE, SIDE, 3, image, 60);
	REPEAT(1)
		free(stbi_load_from_memory(jpeg, jpeg_size, &width, &height, NULL, 4));
}

static void noise(void)
{
	REPEAT(10000)
		sink += 99 + 50 * stb_perlin_fbm_noise3(repeat % 500 * 0.01f, repeat * 1e-4f, 0, 2,
							0.5f, 4);
}

MAIN(JOB(encode), JOB(decode), JOB(noise))
