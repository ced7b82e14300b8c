/* Marches rays with points that are std::vectors of three numbers. The fix makes them std::arrays.
 *
 * fault: malloc-churn in along or trace_rays
 * build: g++ -O2
 * twin-size: 48000
 */
#include "../workload.h"
#include <array>
#include <vector>

#ifdef FIXED
using Point = std::array<double, 3>;
#else
using Point = std::vector<double>;
#endif

static Point along(const Point &from, const Point &direction, double distance)
{
	return { from[0] + direction[0] * distance, from[1] + direction[1] * distance,
		 from[2] + direction[2] * distance }; /* guilty */
}

SEPARATE static int trace_rays(const Point &eye, const std::vector<Point> &rays)
{
	int inside = 0;

	for (const auto &ray : rays)
		for (int step = 0; step < 16; step++) {
			Point at = along(eye, ray, step * 0.25); /* guilty */
			inside += at[0] * at[0] + at[1] * at[1] + at[2] * at[2] < 30;
		}
	return inside;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 8300);
	uint64_t seed = 331, total = 0;

	std::vector<Point> rays;
	for (int i = 0; i < 300; i++)
		rays.push_back({ random_below(&seed, 16) / 8.0, random_below(&seed, 16) / 8.0,
				 random_below(&seed, 16) / 8.0 });
	for (long pass = 0; pass < passes; pass++)
		total += trace_rays({ pass % 8 - 4.0, -1, -2 }, rays);
	printf("%llu\n", (unsigned long long)total);
}
