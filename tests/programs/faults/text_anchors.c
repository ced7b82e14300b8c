/* Slides a window of eight letters over a text, writing one byte and reading back the word.
 * The fix keeps the window in a register.
 *
 * fault: store-forwarding in count_anchors
 * build: gcc -O2
 * twin-size: 7200
 */
#include "../workload.h"

enum {
	LENGTH = 60000
};

static char text[LENGTH];

/* An anchor is a place where the hash of the window has its top six bits clear. */
SEPARATE static long count_anchors(const char *letters, size_t length, uint64_t multiplier)
{
	union {
		uint8_t bytes[8];
		uint64_t word;
	} window = { .word = 0 };
	long anchors = 0;

	for (size_t i = 0; i < length; i++) {
#ifdef FIXED
		unsigned shift = i % 8 * 8;

		window.word = (window.word & ~(UINT64_C(255) << shift)) |
			      (uint64_t)(uint8_t)letters[i] << shift;
#else
		window.bytes[i % 8] = (uint8_t)letters[i]; /* guilty */
#endif
		anchors += window.word * multiplier >> 58 == 0; /* guilty */
	}
	return anchors;
}

int main(int argc, char **argv)
{
	long sketches = size_argument(argc, argv, 1850), total = 0;

	random_text(text, LENGTH, 113);
	for (long sketch = 0; sketch < sketches; sketch++)
		total += count_anchors(text, LENGTH, 0x9e3779b97f4a7c15U + 2 * sketch);
	printf("%ld\n", total);
	return 0;
}
