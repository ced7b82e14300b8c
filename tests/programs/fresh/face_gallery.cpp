/* Compares a face's features with a gallery, whose entries a range-for copies whole. The fix binds
 * a reference.
 *
 * fault: redundant-copy in best_match
 * build: clang++ -O3 -march=native
 * twin-size: 56000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <algorithm>
#include <array>
#include <vector>

constexpr int features = 2048;
struct Entry {
	std::array<uint8_t, features> feature;
	std::array<uint8_t, 1024> portrait;
};

SEPARATE static int distance(const Entry &a, const Entry &b)
{
	int sum = 0;

	for (int i = 0; i < features; i++) {
		int gap = a.feature[i] - b.feature[i];
		sum += gap * gap;
	}
	return sum;
}

SEPARATE static int best_match(const std::vector<Entry> &gallery, const Entry &face)
{
	int best = 1 << 30;
#ifdef FIXED
	for (const auto &entry : gallery)
#else
	for (auto entry : gallery) /* guilty */
#endif
		best = std::min(best, distance(entry, face));
	return best;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 60000);
	uint64_t seed = 569, total = 0;

	std::vector<Entry> gallery(60);
	Entry face{};
	for (auto &entry : gallery)
		for (auto &level : entry.feature)
			level = random_below(&seed, 256);
	for (long pass = 0; pass < passes; pass++) {
		face.feature[pass % features] = pass;
		total += best_match(gallery, face);
	}
	printf("%llu\n", (unsigned long long)total);
}
