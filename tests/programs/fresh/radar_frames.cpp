/* Makes a new 40 MB vector for each sweep of a radar. The fix keeps one.
 *
 * fault: page-faults in sweep_peak
 * build: g++ -O3 -march=native
 * twin-size: 130
 */
#include "../workload.h"
#include <algorithm>
#include <vector>

constexpr size_t cells = 10000000;

SEPARATE static uint32_t sweep_peak(const std::vector<uint32_t> &pulse, uint32_t gain)
{
#ifdef FIXED
	static std::vector<uint32_t> echo(cells);
#else
	std::vector<uint32_t> echo(cells); /* guilty */
#endif
	uint32_t peak = 0;

	for (size_t start = 0; start < cells; start += pulse.size())
		for (size_t i = 0; i < pulse.size(); i++) {
			echo[start + i] = pulse[i] * gain + start;
			peak = std::max(peak, echo[start + i]);
		}
	return peak + echo[gain];
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 17);
	uint64_t seed = 679, total = 0;

	std::vector<uint32_t> pulse(2000);
	for (auto &level : pulse)
		level = random_below(&seed, 1000);
	for (long pass = 0; pass < passes; pass++)
		total += sweep_peak(pulse, 1 + pass % 50);
	printf("%llu\n", (unsigned long long)total);
}
