/* Filters image rows into a plane whose address agrees with the source's in its low twelve bits,
 * one pixel on. The fix offsets the plane by half a page.
 *
 * fault: 4k-aliasing in smooth_row
 * build: clang++ -O3 -march=native
 * twin-size: 10000000
 */
#include "../workload.h"

constexpr int width = 1024, rows = 3;
#ifdef FIXED
constexpr int border = 512;
#else
constexpr int border = 16;
#endif

struct alignas(4096) Planes {
	int32_t source[rows][width];
	int32_t margin[border];
	int32_t target[width];
};

SEPARATE static void smooth_row(Planes &planes, int32_t bias)
{
	const auto &source = planes.source;
	for (int x = 0; x < width; x++)
		planes.target[x] =
			(source[0][x] + 2 * source[1][x] + source[2][x] + bias) >> 2; /* guilty */
}

int main(int argc, char **argv)
{
	long lines = size_argument(argc, argv, 19000000), total = 0;
	static Planes planes;
	uint64_t seed = 42;

	for (auto &row : planes.source)
		for (int32_t &pixel : row)
			pixel = random_below(&seed, 4096);
	for (long line = 0; line < lines; line++) {
		smooth_row(planes, line % 4);
		total += planes.target[line % width];
	}
	printf("%ld\n", total);
}
