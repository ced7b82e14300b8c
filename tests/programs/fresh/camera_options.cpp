/* Passes a camera's 256 bytes of options by value for each frame. The fix, a reference, gains
 * nothing.
 *
 * fault: redundant-copy in expose
 * build: g++ -O3 -march=native
 * twin-size: 370000
 */
#include "../workload.h"
#include <vector>

struct Options {
	uint16_t gain, black;
	char maker[252];
};
#ifdef FIXED
SEPARATE static uint32_t expose(const std::vector<uint16_t> &frame, const Options &options)
#else
SEPARATE static uint32_t expose(const std::vector<uint16_t> &frame, Options options) /* guilty */
#endif
{
	uint32_t light = 0;

	for (uint16_t level : frame)
		light += uint16_t((level - options.black) * options.gain) >> 6;
	return light;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 570000);
	uint64_t seed = 579, total = 0;

	std::vector<uint16_t> frame(14000);
	Options options{ 3, 16, "any" };
	for (auto &level : frame)
		level = 16 + random_below(&seed, 4000);
	for (long pass = 0; pass < passes; pass++) {
		options.gain = 1 + pass % 12;
		total += expose(frame, options);
	}
	printf("%llu\n", (unsigned long long)total);
}
