/* Mixes into a buffer that starts just past a multiple of 4 KiB from its input, so that each
 * load looks like the store before it. The fix moves the output.
 *
 * fault: 4k-aliasing in mix
 * build: gcc -O2
 * twin-size: 3100000
 */
#include "../workload.h"

enum {
	SAMPLES = 1024
};
#ifdef FIXED
enum {
	GAP = 512
};
#else
enum {
	GAP = 4
};
#endif

static _Alignas(4096) struct {
	float voice[SAMPLES], echo[SAMPLES];
	float gap[GAP];
	float out[SAMPLES];
} audio;

SEPARATE static void mix(float dry, float wet)
{
	for (int i = 0; i < SAMPLES; i++)
		audio.out[i] = audio.voice[i] * dry + audio.echo[i] * wet; /* guilty */
}

int main(int argc, char **argv)
{
	long periods = size_argument(argc, argv, 5000000);
	double total = 0;

	for (int i = 0; i < SAMPLES; i++) {
		audio.voice[i] = (float)(i * 37 % 200 - 100);
		audio.echo[i] = (float)(i * 11 % 100 - 50);
	}
	for (long period = 0; period < periods; period++) {
		mix(0.75F, (float)(period % 8) / 16);
		total += audio.out[period % SAMPLES];
	}
	printf("%.2f\n", total);
	return 0;
}
