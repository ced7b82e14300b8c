/* Draws sprites, and builds a list of the corners of each on the heap. The fix uses an array.
 *
 * fault: malloc-churn in draw_scene
 * build: g++ -O3 -march=native
 * twin-size: 42000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <array>
#include <list>
#include <numeric>
#include <vector>

constexpr int pixels = 1760;

SEPARATE static void blend(uint8_t *__restrict screen, const uint8_t *__restrict sprite,
			   uint8_t alpha)
{
	for (int i = 0; i < pixels; i++)
		screen[i] = uint16_t(sprite[i] * alpha + screen[i] * uint8_t(255 - alpha)) >> 8;
}

SEPARATE static long draw_scene(std::vector<uint8_t> &screen, const std::vector<uint8_t> &sprite,
				int frame)
{
	long reach = 0;

	for (int id = 0; id < 64; id++) {
#ifdef FIXED
		std::array<int, 4> corners{ id, id + 40, id + frame % 9, id + 49 };
#else
		std::list<int> corners{ id, id + 40, id + frame % 9, id + 49 }; /* guilty */
#endif
		reach += std::accumulate(corners.begin(), corners.end(), 0);
		blend(&screen[id * 64], sprite.data(), id + frame);
	}
	return reach + screen[frame % 4096];
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 45000);
	uint64_t seed = 279, total = 0;

	std::vector<uint8_t> screen(4096 + pixels), sprite(pixels);
	for (auto &level : sprite)
		level = random_below(&seed, 256);
	for (long pass = 0; pass < passes; pass++)
		total += draw_scene(screen, sprite, pass);
	printf("%llu\n", (unsigned long long)total);
}
