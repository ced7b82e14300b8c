/* Adds spectra into a running total; a short header pushes the bins off their cache lines.
 * The fix aligns the bins.
 *
 * fault: split-access in accumulate
 * build: clang -O3 -march=native
 * twin-size: 9000000
 */
#include "../workload.h"

enum {
	BINS = 2000,
	INPUTS = 3
};

struct spectrum {
	uint32_t sweeps;
#ifdef FIXED
	_Alignas(64)
#endif
		uint32_t bins[BINS];
};

static _Alignas(64) struct spectrum held, inputs[INPUTS];

SEPARATE static void accumulate(struct spectrum *restrict sum, const struct spectrum *restrict next)
{
	for (int bin = 0; bin < BINS; bin++)
		sum->bins[bin] += next->bins[bin]; /* guilty */
	sum->sweeps += next->sweeps;
}

int main(int argc, char **argv)
{
	long sweeps = size_argument(argc, argv, 9000000);
	uint64_t seed = 112, total = 0;

	for (int input = 0; input < INPUTS; input++) {
		inputs[input].sweeps = 1;
		for (int bin = 0; bin < BINS; bin++)
			inputs[input].bins[bin] = random_below(&seed, 100);
	}
	for (long sweep = 0; sweep < sweeps; sweep++)
		accumulate(&held, &inputs[sweep % INPUTS]);
	for (int bin = 0; bin < BINS; bin++)
		total += held.bins[bin];
	printf("%u %lu\n", held.sweeps, total);
	return 0;
}
