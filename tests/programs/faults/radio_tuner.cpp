/* Shifts a radio signal down in frequency, with a complex exponential for each sample.
 * The fix turns a block's worth of phasors by one multiplication.
 *
 * fault: math-library in tune
 * build: g++ -O3 -march=native -fcx-limited-range
 * twin-size: 600000
 */
#include "../workload.h"
#include <complex>
#include <vector>

using Signal = std::vector<std::complex<double>>;

constexpr size_t block = 512;
constexpr double step = -0.0123;

SEPARATE static void tune(Signal &sum, const Signal &input, double phase)
{
#ifdef FIXED
	static const Signal turns = [] {
		Signal table(block);
		for (size_t i = 0; i < block; i++)
			table[i] = std::polar(1.0, step * i);
		return table;
	}();
	const std::complex<double> start = std::polar(1.0, phase);

	for (size_t i = 0; i < block; i++)
		sum[i] += input[i] * (start * turns[i]);
#else
	for (size_t i = 0; i < block; i++)
		sum[i] += input[i] * std::exp(std::complex(0.0, phase + step * i)); /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long blocks = size_argument(argc, argv, 35000);
	Signal input(block), sum(block);
	uint64_t seed = 215;
	double power = 0;

	for (auto &sample : input)
		sample = { random_below(&seed, 200) * 0.01, random_below(&seed, 100) * 0.01 };
	for (long n = 0; n < blocks; n++)
		tune(sum, input, n % 1000 * 0.002);
	for (const auto &sample : sum)
		power += std::norm(sample);
	printf("%.6e\n", power);
}
