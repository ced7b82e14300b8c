/* Reads the processor's cycle counter after every item to watch a deadline.
 * The fix reads it once a batch.
 *
 * fault: slow-instruction in price_batch
 * build: clang++ -O2
 * twin-size: 190000
 */
#include "../workload.h"
#include <vector>

static inline uint64_t ticks()
{
#ifdef __aarch64__
	uint64_t now;
	asm volatile("isb; mrs %0, cntvct_el0" : "=r"(now)); /* guilty */
	return now;
#else
	return __builtin_readcyclecounter(); /* guilty */
#endif
}

SEPARATE static uint64_t price_batch(const std::vector<uint32_t> &bids, uint64_t rate,
				     uint64_t deadline)
{
	uint64_t total = 0;
	require(ticks() < deadline, "the deadline passed");
	for (uint32_t bid : bids) {
		total += bid * rate / 1000 + bid % 100;
#ifndef FIXED
		require(ticks() < deadline, "the deadline passed"); /* guilty */
#endif
	}
	return total;
}

int main(int argc, char **argv)
{
	long batches = size_argument(argc, argv, 27000);
	std::vector<uint32_t> bids(2000);
	uint64_t seed = 50, total = 0, deadline = ticks() + (uint64_t{ 1 } << 50);

	for (uint32_t &bid : bids)
		bid = random_below(&seed, 100000);
	for (long batch = 0; batch < batches; batch++)
		total += price_batch(bids, 900 + batch % 200, deadline);
	printf("%lu\n", total);
}
