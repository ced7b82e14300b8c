/* Workers shrink photos while they hold the lock of the cache of results. The fix locks only to
 * store.
 *
 * fault: lock-contention in shrink_all
 * build: g++ -O3 -march=native
 * twin-size: 28000
 */
#include "../workload.h"
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

static std::mutex cache_lock;
static std::map<long, uint32_t> cache;

SEPARATE static uint32_t shrink(const std::vector<uint8_t> &photo, uint8_t exposure)
{
	uint32_t light = 0;

	for (size_t i = 0; i + 1 < photo.size(); i += 2)
		light += uint8_t((photo[i] + photo[i + 1] + exposure) >> 1);
	return light;
}

SEPARATE static void shrink_all(const std::vector<uint8_t> &photo, long first, long count)
{
	for (long id = first; id < count; id += 2) {
#ifdef FIXED
		uint32_t thumbnail = shrink(photo, id);
		std::lock_guard<std::mutex> hold(cache_lock);
#else
		std::lock_guard<std::mutex> hold(cache_lock); /* guilty */
		uint32_t thumbnail = shrink(photo, id);
#endif
		cache[id % 64] += thumbnail;
	}
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 22000);
	uint64_t seed = 118, total = 0;

	std::vector<uint8_t> photo(240000);
	for (auto &level : photo)
		level = random_below(&seed, 256);
	std::thread second(shrink_all, std::cref(photo), 1, passes);
	shrink_all(photo, 0, passes);
	second.join();
	for (auto &entry : cache)
		total += entry.second;
	printf("%llu\n", (unsigned long long)total);
}
