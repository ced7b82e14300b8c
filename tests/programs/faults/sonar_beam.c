/* Sums 32 hydrophones sample by sample; their buffers lie a power of two apart.
 * The fix pads each buffer by a cache line.
 *
 * fault: cache-set-conflict in form_beam
 * build: gcc -O2
 * twin-size: 14500
 */
#include "../workload.h"

enum {
	PHONES = 32,
	SAMPLES = 2048,
#ifdef FIXED
	PITCH = SAMPLES + 16
#else
	PITCH = SAMPLES
#endif
};

static int32_t heard[PHONES][PITCH], beam[SAMPLES];

SEPARATE static void form_beam(const int32_t *weights, int phones, int samples)
{
	for (int time = 0; time < samples; time++) {
		int32_t sum = 0;

		for (int phone = 0; phone < phones; phone++)
			sum += weights[phone] * heard[phone][time]; /* guilty */
		beam[time] = sum >> 6;
	}
}

int main(int argc, char **argv)
{
	long bearings = size_argument(argc, argv, 7000), total = 0;
	int32_t weights[PHONES] = { 0 };
	uint64_t seed = 108;

	for (int phone = 0; phone < PHONES; phone++)
		for (int time = 0; time < SAMPLES; time++)
			heard[phone][time] = (int32_t)random_below(&seed, 4096) - 2048;
	for (long bearing = 0; bearing < bearings; bearing++) {
		weights[bearing % PHONES] = (int32_t)random_below(&seed, 64);
		form_beam(weights, PHONES, SAMPLES);
		total += beam[bearing % SAMPLES];
	}
	printf("%ld\n", total);
	return 0;
}
