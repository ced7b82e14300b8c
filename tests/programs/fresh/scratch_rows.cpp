/* Allocates a scratch row for each picture whose edges it measures. The fix, a kept row, gains
 * nothing.
 *
 * fault: malloc-churn in edge_strength
 * build: g++ -O3 -march=native
 * twin-size: 42000
 */
#include "../workload.h"
#include <algorithm>
#include <numeric>
#include <vector>

constexpr int width = 1024, height = 64;

SEPARATE static uint32_t edge_strength(const std::vector<int16_t> &picture)
{
#ifdef FIXED
	static std::vector<uint16_t> strongest(width);
	std::fill(strongest.begin(), strongest.end(), 0);
#else
	std::vector<uint16_t> strongest(width); /* guilty */
#endif
	for (int y = 1; y < height; y++)
		for (int x = 0; x < width; x++)
			strongest[x] =
				std::max<uint16_t>(strongest[x], abs(picture[y * width + x] -
								     picture[(y - 1) * width + x]));
	return std::accumulate(strongest.begin(), strongest.end(), 0U);
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 64000);
	uint64_t seed = 850, total = 0;

	std::vector<int16_t> picture(width * height);
	for (auto &level : picture)
		level = random_below(&seed, 1000);
	for (long pass = 0; pass < passes; pass++) {
		picture[pass % picture.size()] ^= 64;
		total += edge_strength(picture);
	}
	printf("%llu\n", (unsigned long long)total);
}
