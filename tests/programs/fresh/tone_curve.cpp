/* Applies a tone curve through a std::function, once for each pixel. The fix makes the curve a
 * template argument.
 *
 * fault: call-overhead in map_pixels or operator* or _M_invoke
 * build: g++ -O3 -march=native
 * twin-size: 1000000
 */
#include "../workload.h"
#include <functional>
#include <vector>

struct Lift {
	int amount;
	uint16_t operator()(uint16_t level) const
	{
		return level - (level >> 3) + amount;
	}
};
#ifdef FIXED
template <class Curve> SEPARATE static void map_pixels(std::vector<uint16_t> &image, Curve lift)
#else
SEPARATE static void map_pixels(std::vector<uint16_t> &image,
				const std::function<uint16_t(uint16_t)> &lift)
#endif
{
	for (auto &level : image)
		level = lift(level); /* guilty */
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 26000);
	uint64_t seed = 386, total = 0;

	std::vector<uint16_t> image(12000);
	for (auto &level : image)
		level = random_below(&seed, 4096);
	for (long pass = 0; pass < passes; pass++) {
		map_pixels(image, Lift{ int(pass % 300) });
		total += image[pass % 12000];
	}
	printf("%llu\n", (unsigned long long)total);
}
