/* Marks the pixels that differ from the background. Each byte stored might change the
 * members, so the loop stays scalar. The fix copies them to locals.
 *
 * fault: scalar-loop in *compare*
 * build: g++ -O3 -march=native
 * twin-size: 3300000
 */
#include "../workload.h"
#include <vector>

struct Detector {
	std::vector<uint8_t> background, mask;
	uint8_t threshold;

	SEPARATE void compare(const uint8_t *frame)
	{
#ifdef FIXED
		const uint8_t *still = background.data(), limit = threshold;
		uint8_t *moved = mask.data();

		for (size_t i = 0, count = mask.size(); i < count; i++)
			moved[i] = uint8_t(frame[i] - still[i]) > limit;
#else
		for (size_t i = 0; i < mask.size(); i++)
			mask[i] = uint8_t(frame[i] - background[i]) > threshold; /* guilty */
#endif
	}
};

int main(int argc, char **argv)
{
	const size_t pixels = 120 * 90;
	long frames = size_argument(argc, argv, 100000), alarms = 0;
	Detector detector{ std::vector<uint8_t>(pixels), std::vector<uint8_t>(pixels), 12 };
	std::vector<uint8_t> frame(pixels);
	uint64_t seed = 404;

	for (uint8_t &pixel : detector.background)
		pixel = random_next(&seed);
	for (long i = 0; i < frames; i++) {
		frame[i % pixels] = random_next(&seed);
		detector.compare(frame.data());
		alarms += detector.mask[i * 31 % pixels];
	}
	printf("%ld\n", alarms);
}
