/* Two tellers count their own ballots into neighbouring progress counters. The fix gives each a
 * cache line.
 *
 * fault: false-sharing in tell
 * build: g++ -O2
 * twin-size: 15000
 */
#include "../workload.h"
#include <atomic>
#include <functional>
#include <thread>
#include <vector>

#ifdef FIXED
struct alignas(128) Tally {
#else
struct Tally {
#endif
	std::atomic<uint64_t> votes{ 0 };
};

alignas(128) static Tally tallies[2];

SEPARATE static void tell(Tally &tally, const std::vector<uint8_t> &ballots, long passes)
{
	for (long pass = 0; pass < passes; pass++)
		for (uint8_t weight : ballots)
			tally.votes.fetch_add(weight, std::memory_order_relaxed); /* guilty */
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 3000);
	uint64_t seed = 369, total = 0;

	std::vector<uint8_t> ballots(10000);
	for (auto &weight : ballots)
		weight = 1 + random_below(&seed, 3);
	std::thread second(tell, std::ref(tallies[1]), std::cref(ballots), passes);
	tell(tallies[0], ballots, passes);
	second.join();
	total = tallies[0].votes + tallies[1].votes;
	printf("%llu\n", (unsigned long long)total);
}
