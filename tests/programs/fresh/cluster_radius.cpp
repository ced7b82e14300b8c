/* Counts the shops within a radius with std::hypot. The fix compares squares.
 *
 * fault: math-library in count_within
 * build: clang++ -O3 -march=native
 * twin-size: 1600000
 */
#include "../workload.h"
#include <cmath>
#include <vector>

SEPARATE static int count_within(const std::vector<float> &east, const std::vector<float> &north,
				 float x, float y, float radius)
{
	int count = 0;

	for (size_t i = 0; i < east.size(); i++) {
		float dx = east[i] - x, dy = north[i] - y;
#ifdef FIXED
		count += dx * dx + dy * dy < radius * radius;
#else
		count += std::hypot(dx, dy) < radius; /* guilty */
#endif
	}
	return count;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 48000);
	uint64_t seed = 117, total = 0;

	std::vector<float> east(3000), north(3000);
	for (int i = 0; i < 3000; i++) {
		east[i] = random_below(&seed, 1000);
		north[i] = random_below(&seed, 1000);
	}
	for (long pass = 0; pass < passes; pass++)
		total += count_within(east, north, pass % 1000, pass % 777, 200.5f);
	printf("%llu\n", (unsigned long long)total);
}
