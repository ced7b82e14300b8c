/* Walks a std::list of a dozen large plates and measures each. The fix, a vector, gains nothing.
 *
 * fault: pointer-chase in stack_height
 * build: g++ -O3 -march=native
 * twin-size: 580000
 */
#include "../workload.h"
#include <algorithm>
#include <array>
#include <list>
#include <vector>

using Plate = std::array<int, 512>;
#ifdef FIXED
using Stack = std::vector<Plate>;
#else
using Stack = std::list<Plate>;
#endif

SEPARATE static long stack_height(const Stack &stack, int load)
{
	long height = 0;

	for (const Plate &plate : stack) { /* guilty */
		int thickest = 0;
		for (int point : plate)
			thickest = std::max(thickest, point * 9 - (point * load >> 8) +
							      (point ^ load) * point);
		height += thickest;
	}
	return height;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 900000);
	uint64_t seed = 539, total = 0;

	Stack stack(12);
	for (auto &plate : stack)
		for (auto &point : plate)
			point = random_below(&seed, 3000);
	for (long pass = 0; pass < passes; pass++)
		total += stack_height(stack, pass % 200);
	printf("%llu\n", (unsigned long long)total);
}
