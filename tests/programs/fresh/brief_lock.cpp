/* Two threads score pages and take one mutex briefly after each. The fix, a sum for each thread,
 * gains nothing.
 *
 * fault: lock-contention in score_pages
 * build: g++ -O3 -march=native
 * twin-size: 42000
 */
#include "../workload.h"
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

static std::mutex lock;
static uint64_t score;

SEPARATE static uint32_t letter_score(const std::vector<uint8_t> &page, uint8_t letter)
{
	uint32_t sum = 0;

	for (uint8_t other : page)
		sum += abs(other - letter);
	return sum;
}

SEPARATE static void score_pages(const std::vector<uint8_t> &page, long passes)
{
	uint64_t mine = 0;

	for (long pass = 0; pass < passes; pass++) {
		mine += letter_score(page, pass) + letter_score(page, pass + 9);
#ifndef FIXED
		std::lock_guard<std::mutex> hold(lock); /* guilty */
		score += mine;
		mine = 0;
#endif
	}
	std::lock_guard<std::mutex> last(lock);
	score += mine;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 64000);
	uint64_t seed = 201, total = 0;

	std::vector<uint8_t> page(300000);
	for (auto &letter : page)
		letter = random_below(&seed, 128);
	std::thread second(score_pages, std::cref(page), passes);
	score_pages(page, passes);
	second.join();
	total = score;
	printf("%llu\n", (unsigned long long)total);
}
