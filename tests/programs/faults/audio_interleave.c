/* Interleaves 64 audio channels whose buffers lie 16 KiB apart. The fix pads each buffer.
 *
 * fault: cache-set-conflict in interleave
 * build: gcc -O2
 * twin-size: 140000
 */
#include "../workload.h"

enum {
	CHANNELS = 64,
	CAPACITY = 4096,
	PERIOD = 96
};
#ifdef FIXED
enum {
	PADDING = 112
};
#else
enum {
	PADDING = 0
};
#endif

static _Alignas(64) int32_t channels[CHANNELS][CAPACITY + PADDING];
static int16_t frames[PERIOD][CHANNELS];

SEPARATE static void interleave(int count, int gain)
{
	for (int time = 0; time < PERIOD; time++)
		for (int channel = 0; channel < count; channel++)
			frames[time][channel] = channels[channel][time] * gain >> 12; /* guilty */
}

static void synthesise(void)
{
	for (int channel = 0; channel < CHANNELS; channel++)
		for (int time = 0; time < CAPACITY; time++)
			channels[channel][time] = time * (channel + 40) % 2000 - 1000;
}

int main(int argc, char **argv)
{
	long periods = size_argument(argc, argv, 44000), total = 0;

	synthesise();
	for (long period = 0; period < periods; period++) {
		interleave(CHANNELS, 2000 + (int)(period % 2000));
		total += frames[period % PERIOD][period % CHANNELS];
	}
	printf("%ld\n", total);
	return 0;
}
