/* Measures the light in a stream of video frames, with a fresh buffer for each. docs/tutorial.md
 * makes it faster without an edit. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
	FRAMES = 12,
	FRAME_BYTES = 4096 * 2160 * 4,
	SAMPLE_STEP = 4099,
};

int main(void)
{
	unsigned long light = 0;

	for (int number = 0; number < FRAMES; number++) {
		unsigned char *frame = malloc(FRAME_BYTES);

		if (!frame)
			return 1;
		memset(frame, 10 + number, FRAME_BYTES); /* stands in for a decoder */
		for (size_t i = 0; i < FRAME_BYTES; i += SAMPLE_STEP)
			light += frame[i];
		free(frame);
	}
	printf("%lu units of light\n", light);
	return 0;
}
