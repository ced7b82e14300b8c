/* Applies a gain envelope with fixed-point helpers that live in another source file.
 * The fix moves them to a header, where they are inlined.
 *
 * fault: call-overhead in apply_envelope or q15_*
 * build: gcc -O3 -march=native
 * twin-size: 3300000
 */
#include "../workload.h"

#ifdef FIXED
#define HELPER static inline
#else
#define HELPER SEPARATE static
#endif

enum {
	SAMPLES = 2048
};

HELPER int q15_multiply(int a, int b)
{
	return (a * b + 16384) >> 15; /* guilty */
}

HELPER int q15_saturate(int value)
{
	value = value > INT16_MAX ? INT16_MAX : value; /* guilty */
	return value < INT16_MIN ? INT16_MIN : value;
}

SEPARATE static void apply_envelope(int16_t *restrict out, const int16_t *in, const int16_t *gain,
				    int bias)
{
	for (int i = 0; i < SAMPLES; i++)
		out[i] = (int16_t)q15_saturate(q15_multiply(in[i], gain[i]) + bias); /* guilty */
}

int main(int argc, char **argv)
{
	static _Alignas(64) int16_t in[SAMPLES], gain[SAMPLES], out[SAMPLES];
	long blocks = size_argument(argc, argv, 130000), total = 0;
	uint64_t seed = 2;

	for (int i = 0; i < SAMPLES; i++) {
		in[i] = (int16_t)random_next(&seed);
		gain[i] = (int16_t)(i * 15);
	}
	for (long block = 0; block < blocks; block++) {
		apply_envelope(out, in, gain, (int)(block & 63));
		total += out[block % SAMPLES];
	}
	printf("%ld\n", total);
	return 0;
}
