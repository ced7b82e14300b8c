/* Applies a fader with std::pow for each sample, and adds up the energy in one chain. The fixes
 * are a table of the fader's steps and partial sums.
 *
 * fault: math-library in apply_fader
 * fault: dependency-chain in energy_of
 * build: g++ -O3 -march=native
 * twin-size: 240000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <cmath>
#include <numeric>
#include <vector>

static double step_gain[8];

SEPARATE static void apply_fader(std::vector<double> &out, const std::vector<double> &in,
				 const std::vector<uint8_t> &steps)
{
	for (size_t i = 0; i < in.size(); i++)
#ifdef FIXED
		out[i] = in[i] * step_gain[steps[i]];
#else
		out[i] = in[i] * std::pow(2.0, steps[i]); /* guilty */
#endif
}

SEPARATE static double energy_of(const std::vector<double> &sound, double floor)
{
#ifdef FIXED
	double part[16] = {};
	for (size_t i = 0; i < sound.size(); i += 16)
		for (int j = 0; j < 16; j++)
			part[j] += (sound[i + j] - floor) * (sound[i + j] - floor);
	return std::accumulate(part, part + 16, 0.0);
#else
	double energy = 0;
	for (double sample : sound)
		energy += (sample - floor) * (sample - floor); /* guilty */
	return energy;
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 25000);
	uint64_t seed = 546, total = 0;

	std::vector<double> in(1024), out(1024);
	std::vector<uint8_t> steps(1024);
	for (int i = 0; i < 8; i++)
		step_gain[i] = 1 << i;
	for (int i = 0; i < 1024; i++) {
		in[i] = random_below(&seed, 200);
		steps[i] = 1 + i / 150;
	}
	for (long pass = 0; pass < passes; pass++) {
		apply_fader(out, in, steps);
		for (int band = 0; band < 10; band++)
			total += uint64_t(energy_of(out, band + pass % 7));
	}
	printf("%llu\n", (unsigned long long)total);
}
