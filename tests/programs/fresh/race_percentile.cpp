/* Sorts a copy of the finishing times for each percentile that is asked for. The fix sorts once.
 *
 * fault: repeated-work in time_at or award_bands
 * build: g++ -O2
 * twin-size: 43000
 */
#include "../workload.h"
#include <algorithm>
#include <vector>

SEPARATE static int time_at(const std::vector<int> &times, int percent)
{
#ifdef FIXED
	const std::vector<int> &sorted = times;
#else
	std::vector<int> sorted = times;
	std::sort(sorted.begin(), sorted.end()); /* guilty */
#endif
	return sorted[sorted.size() * percent / 100];
}

SEPARATE static long award_bands(std::vector<int> times)
{
	long sum = 0;
#ifdef FIXED
	std::sort(times.begin(), times.end());
#endif
	for (int percent = 0; percent < 100; percent++)
		sum += time_at(times, percent);
	return sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 810);
	uint64_t seed = 816, total = 0;

	std::vector<int> times(900);
	for (auto &time : times)
		time = 7000 + random_below(&seed, 9000);
	for (long pass = 0; pass < passes; pass++) {
		times[pass % 900] += 11;
		total += award_bands(times);
	}
	printf("%llu\n", (unsigned long long)total);
}
