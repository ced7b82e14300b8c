/* A geometry helper returns its three numbers in a std::vector. The fix is a std::array.
 *
 * fault: malloc-churn in edge or lit_area
 * build: g++ -O2
 * twin-size: 16000
 */
#include "../workload.h"
#include <array>
#include <vector>

#ifdef FIXED
using Vector = std::array<int64_t, 3>;
#else
using Vector = std::vector<int64_t>;
#endif

struct Point {
	int32_t x, y, z;
};

static Vector edge(const Point &from, const Point &to)
{
	return Vector{ to.x - from.x, to.y - from.y, to.z - from.z }; /* guilty */
}

SEPARATE static int64_t lit_area(const std::vector<Point> &strip, const Point &sun)
{
	int64_t area = 0;
	for (size_t i = 2; i < strip.size(); i++) {
		Vector a = edge(strip[i - 2], strip[i - 1]),
		       b = edge(strip[i - 2], strip[i]); /* guilty */
		area += std::abs((a[1] * b[2] - a[2] * b[1]) * sun.x +
				 (a[2] * b[0] - a[0] * b[2]) * sun.y +
				 (a[0] * b[1] - a[1] * b[0]) * sun.z);
	}
	return area;
}

int main(int argc, char **argv)
{
	long hours = size_argument(argc, argv, 2300);
	std::vector<Point> strip(10000);
	uint64_t seed = 24, total = 0;

	for (Point &point : strip) {
		point.x = random_below(&seed, 1000);
		point.y = random_below(&seed, 1000);
		point.z = random_below(&seed, 100);
	}
	for (long hour = 0; hour < hours; hour++)
		total += lit_area(strip, { int32_t(hour % 24) - 12, 3, 9 });
	printf("%lu\n", total);
}
