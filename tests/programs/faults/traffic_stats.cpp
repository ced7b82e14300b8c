/* Updates atomic statistics for each packet, though one thread writes them.
 * The fix counts a batch locally and publishes the sums.
 *
 * fault: atomic-churn in account
 * build: clang++ -O2
 * twin-size: 900000
 */
#include "../workload.h"
#include <atomic>
#include <vector>

struct Statistics {
	std::atomic<uint64_t> packets{ 0 }, bytes{ 0 }, jumbo{ 0 };
};

SEPARATE static void account(Statistics &statistics, const std::vector<uint32_t> &lengths)
{
#ifdef FIXED
	uint32_t bytes = 0, jumbo = 0;

	for (uint32_t length : lengths) {
		bytes += length;
		jumbo += length > 1500;
	}
	statistics.packets += lengths.size();
	statistics.bytes += bytes;
	statistics.jumbo += jumbo;
#else
	for (uint32_t length : lengths) {
		statistics.packets++;
		statistics.bytes += length; /* guilty */
		statistics.jumbo += length > 1500;
	}
#endif
}

int main(int argc, char **argv)
{
	long batches = size_argument(argc, argv, 15000);
	std::vector<uint32_t> lengths(4000);
	Statistics statistics;
	uint64_t seed = 219;

	for (uint32_t &length : lengths)
		length = 64 + random_below(&seed, 2000);
	for (long batch = 0; batch < batches; batch++) {
		lengths[batch % lengths.size()] = 64 + random_below(&seed, 2000);
		account(statistics, lengths);
	}
	printf("%lu %lu %lu\n", statistics.packets.load(), statistics.bytes.load(),
	       statistics.jumbo.load());
}
