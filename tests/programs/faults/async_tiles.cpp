/* Launches std::async, and so a thread, for every small map tile. The fix defers the calls.
 *
 * fault: thread-churn in render_strip
 * build: clang++ -O2
 * twin-size: 10000
 */
#include "../workload.h"
#include <future>
#include <vector>

#ifdef FIXED
constexpr auto policy = std::launch::deferred;
#else
constexpr auto policy = std::launch::async;
#endif
constexpr uint32_t tiles_per_strip = 8;

static uint32_t render_tile(uint32_t x, uint32_t y)
{
	return digest(y * tiles_per_strip + x, 1200);
}

SEPARATE static uint64_t render_strip(uint32_t y)
{
	std::vector<std::future<uint32_t>> tiles;
	uint64_t check = 0;

	tiles.reserve(tiles_per_strip);
	for (uint32_t x = 0; x < tiles_per_strip; x++)
		tiles.push_back(std::async(policy, render_tile, x, y)); /* guilty */
	for (auto &tile : tiles)
		check += tile.get();
	return check;
}

int main(int argc, char **argv)
{
	long strips = size_argument(argc, argv, 1700);
	uint64_t total = 0;

	for (long y = 0; y < strips; y++)
		total += render_strip(y);
	printf("%lu\n", total);
}
