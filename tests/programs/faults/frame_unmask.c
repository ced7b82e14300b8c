/* Unmasks network frames. A byte store may alias the frame's fields, so the loop stays scalar.
 * The fix reads the fields once.
 *
 * fault: scalar-loop in unmask
 * build: gcc -O3 -march=native
 * twin-size: 5200000
 */
#include "../workload.h"

enum {
	CAPACITY = 8192
};

struct frame {
	uint8_t *payload;
	const uint8_t *mask;
	size_t length;
};

static _Alignas(64) uint8_t payload[CAPACITY], mask[CAPACITY];

SEPARATE static void unmask(const struct frame *frame)
{
#ifdef FIXED
	const struct frame local = *frame;

	frame = &local;
#endif
	for (size_t i = 0; i < frame->length; i++)
		frame->payload[i] ^= frame->mask[i]; /* guilty */
}

int main(int argc, char **argv)
{
	long frames = size_argument(argc, argv, 200000), total = 0;
	struct frame frame = { payload, mask, 0 };

	random_text((char *)payload, CAPACITY, 204);
	random_text((char *)mask, CAPACITY, 205);
	for (long n = 0; n < frames; n++) {
		frame.length = CAPACITY - n % 4 * 512;
		unmask(&frame);
		total += payload[n % CAPACITY];
	}
	printf("%ld\n", total);
	return 0;
}
