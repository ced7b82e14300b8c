/* Mixes tracks, and catches out_of_range for each that has no gain of its own. The fix uses find.
 *
 * fault: exception-churn in gain_of
 * build: g++ -O3 -march=native
 * twin-size: 440000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <map>
#include <stdexcept>
#include <vector>

constexpr int samples = 8000;

SEPARATE static int gain_of(const std::map<int, int> &gains, int track)
{
#ifdef FIXED
	auto found = gains.find(track);
	return found == gains.end() ? 64 : found->second;
#else
	try {
		return gains.at(track); /* guilty */
	} catch (const std::out_of_range &) {
		return 64;
	}
#endif
}

SEPARATE static void mix_in(std::vector<int16_t> &bus, const std::vector<int16_t> &track,
			    int16_t gain)
{
	for (size_t i = 0; i < bus.size(); i++)
		bus[i] = (bus[i] >> 1) + (track[i] * gain >> 8);
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 480000);
	uint64_t seed = 545, total = 0;

	std::map<int, int> gains{
		{ 0, 90 }, { 1, 30 }, { 2, 70 }, { 4, 10 }, { 5, 99 }, { 6, 50 }
	};
	std::vector<int16_t> bus(samples), track(samples);
	for (auto &sample : track)
		sample = random_below(&seed, 20000);
	for (long pass = 0; pass < passes; pass++) {
		mix_in(bus, track, gain_of(gains, pass % 8));
		total += bus[pass % samples];
	}
	printf("%llu\n", (unsigned long long)total);
}
