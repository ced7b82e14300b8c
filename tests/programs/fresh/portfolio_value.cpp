/* Values a portfolio with std::inner_product, in one chain of additions. The fix keeps sixteen
 * partial sums.
 *
 * fault: dependency-chain in value_of
 * build: g++ -O3 -march=native
 * twin-size: 2000000
 */
#include "../workload.h"
#include <numeric>
#include <vector>

SEPARATE static double value_of(const std::vector<double> &units, const std::vector<double> &prices)
{
#ifdef FIXED
	double part[16] = {};
	for (size_t i = 0; i < units.size(); i += 16)
		for (int j = 0; j < 16; j++)
			part[j] += units[i + j] * prices[i + j];
	return std::accumulate(part, part + 16, 0.0);
#else
	return std::inner_product(units.begin(), units.end(), prices.begin(), 0.0); /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 410000);
	uint64_t seed = 513, total = 0;

	std::vector<double> units(1600), prices(1600);
	for (int i = 0; i < 1600; i++) {
		units[i] = random_below(&seed, 500);
		prices[i] = random_below(&seed, 4000) / 4.0;
	}
	for (long pass = 0; pass < passes; pass++) {
		prices[pass % 1600] += 0.25;
		total += uint64_t(value_of(units, prices));
	}
	printf("%llu\n", (unsigned long long)total);
}
