/* Smooths a welding current and rounds each block's peak to two places by printing and parsing it.
 * The fix rounds with arithmetic.
 *
 * fault: text-conversion in rounded
 * build: g++ -O3 -march=native
 * twin-size: 540000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <algorithm>
#include <cmath>
#include <vector>

constexpr int samples = 7376;

SEPARATE static double rounded(double value)
{
#ifdef FIXED
	return std::lround(value * 100) / 100.0;
#else
	char text[32];
	snprintf(text, sizeof text, "%.2f", value); /* guilty */
	return strtod(text, nullptr);		    /* guilty */
#endif
}

SEPARATE static int smoothed_peak(const std::vector<int> &current, int bias)
{
	int peak = 0;

	for (int i = 0; i < samples; i++)
		peak = std::max(peak, current[i] + 2 * current[i + 1] + current[i + 2] + bias);
	return peak;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 570000);
	uint64_t seed = 229, total = 0;

	std::vector<int> current(samples + 2);
	for (auto &level : current)
		level = random_below(&seed, 90000);
	for (long pass = 0; pass < passes; pass++)
		total += std::lround(100 * rounded(smoothed_peak(current, pass % 5000) / 7.0));
	printf("%llu\n", (unsigned long long)total);
}
