/* Two threads match colours against one palette, which they share but only read.
 *
 * fault: none
 * build: g++ -O3 -march=native -fopenmp
 */
#include "../workload.h"
#include <algorithm>

constexpr int colours = 1024;

struct alignas(64) Palette {
	int32_t red[colours], green[colours], blue[colours];
};

SEPARATE static int32_t nearest(const Palette &palette, uint32_t pixel)
{
	int32_t red = pixel & 255, green = pixel >> 8 & 255, blue = pixel >> 16 & 255;
	int32_t best = INT32_MAX;

	for (int i = 0; i < colours; i++) {
		int32_t r = palette.red[i] - red, g = palette.green[i] - green,
			b = palette.blue[i] - blue;
		best = std::min(best, (r * r + g * g + b * b) * colours + i);
	}
	return best % colours;
}

int main(int argc, char **argv)
{
	long rows = size_argument(argc, argv, 6600);
	static Palette palette;
	uint64_t seed = 67, total = 0;

	for (int i = 0; i < colours; i++) {
		palette.red[i] = random_below(&seed, 256);
		palette.green[i] = random_below(&seed, 256);
		palette.blue[i] = random_below(&seed, 256);
	}
#pragma omp parallel for num_threads(2) schedule(dynamic) reduction(+ : total)
	for (long row = 0; row < rows; row++)
		for (uint32_t x = 0; x < 2000; x++)
			total += nearest(palette, (row * 2000 + x) * 0x9e3779b1U);
	printf("%lu\n", total);
}
