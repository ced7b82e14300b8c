/* Looks a widget's style up in one layer of settings after another, and catches each miss.
 * The fix asks with find.
 *
 * fault: exception-churn in setting or paint
 * build: clang++ -O2
 * twin-size: 2000
 */
#include "../workload.h"
#include <stdexcept>
#include <unordered_map>
#include <vector>

constexpr uint32_t widgets = 600;

using Layer = std::unordered_map<uint32_t, uint32_t>;

static uint32_t setting(const std::vector<Layer> &layers, uint32_t widget)
{
	for (const Layer &layer : layers) {
#ifdef FIXED
		if (auto found = layer.find(widget); found != layer.end())
			return found->second;
#else
		try {
			return layer.at(widget); /* guilty */
		} catch (const std::out_of_range &) {
			continue;
		}
#endif
	}
	return 0;
}

SEPARATE static uint64_t paint(const std::vector<Layer> &layers, uint32_t frame)
{
	uint64_t total = 0;

	for (uint32_t widget = 0; widget < widgets; widget++)
		total += digest(setting(layers, widget) + frame, 60);
	return total;
}

int main(int argc, char **argv)
{
	long frames = size_argument(argc, argv, 550);
	std::vector<Layer> layers(2);
	uint64_t seed = 208, total = 0;

	for (uint32_t widget = 0; widget < widgets; widget++) {
		if (widget % 4 == 0)
			layers[0][widget] = random_next(&seed);
		layers[1][widget] = random_next(&seed);
	}
	for (long frame = 0; frame < frames; frame++)
		total += paint(layers, frame);
	printf("%lu\n", total);
}
