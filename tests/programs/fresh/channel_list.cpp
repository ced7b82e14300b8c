/* Measures the power of radio channels, after std::find has looked for each among the muted ones.
 * The fix keeps a flag for each channel.
 *
 * fault: linear-search in is_muted
 * build: g++ -O3 -march=native -falign-loops=64
 * twin-size: 900000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <algorithm>
#include <vector>

constexpr int samples = 16000;
static std::vector<int> muted;
static std::vector<char> muted_flag(4096);

SEPARATE static bool is_muted(int channel)
{
#ifdef FIXED
	return muted_flag[channel];
#else
	return std::find(muted.begin(), muted.end(), channel) != muted.end(); /* guilty */
#endif
}

SEPARATE static uint32_t power(const std::vector<int16_t> &signal, int16_t offset)
{
	uint32_t sum = 0;

	for (int16_t sample : signal) {
		int16_t level = sample - offset;
		sum += level * level;
	}
	return sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 1100000);
	uint64_t seed = 470, total = 0;

	std::vector<int16_t> signal(samples);
	for (auto &sample : signal)
		sample = random_below(&seed, 500);
	for (int i = 0; i < 400; i++) {
		muted.push_back(random_below(&seed, 4096));
		muted_flag[muted.back()] = 1;
	}
	for (long pass = 0; pass < passes; pass++)
		total += is_muted(pass % 4096) ? 0 : power(signal, pass % 250);
	printf("%llu\n", (unsigned long long)total);
}
