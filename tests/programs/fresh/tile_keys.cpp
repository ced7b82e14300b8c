/* Keys a map of tiles with their coordinates, written through a string stream. The fix packs them
 * into a number.
 *
 * fault: text-conversion in tile_key
 * build: g++ -O2
 * twin-size: 440000
 */
#include "../workload.h"
#include <sstream>
#include <string>
#include <unordered_map>

#ifdef FIXED
using Key = uint64_t;
#else
using Key = std::string;
#endif

SEPARATE static Key tile_key(int zoom, int x, int y)
{
#ifdef FIXED
	return uint64_t(zoom) << 48 | uint64_t(x) << 24 | y;
#else
	static std::ostringstream text;
	text.str("");
	text << zoom << '/' << x << '/' << y; /* guilty */
	return text.str();
#endif
}

SEPARATE static long count_views(std::unordered_map<Key, int> &views, int zoom)
{
	long sum = 0;

	for (int x = 0; x < 16; x++)
		for (int y = 0; y < 16; y++)
			sum += ++views[tile_key(zoom, 10400 + x, 21700 + y)];
	return sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 17000);
	uint64_t total = 0;

	std::unordered_map<Key, int> views;
	for (long pass = 0; pass < passes; pass++)
		total += count_views(views, 14 + pass % 2);
	printf("%llu\n", (unsigned long long)total);
}
