/* Calls a randomly chosen virtual filter for each block of sound. The fix, a test of its kind,
 * gains nothing.
 *
 * fault: indirect-branch in run_chain
 * build: clang++ -O3 -march=native
 * twin-size: 38000
 */
#include "../workload.h"
#include <vector>

using Block = std::vector<int16_t>;
struct Filter {
	virtual ~Filter() = default;
	virtual void apply(Block &block) const = 0;
};

struct Soften final : Filter {
	SEPARATE void apply(Block &block) const override
	{
		for (auto &sample : block)
			sample = sample - (sample >> 3) + 5;
	}
};

struct Fold final : Filter {
	SEPARATE void apply(Block &block) const override
	{
		for (auto &sample : block)
			sample = (sample * 3 ^ 0x55) & 0x3fff;
	}
};

static const Soften soften;
static const Fold fold;

SEPARATE static void run_chain(const std::vector<const Filter *> &chain, Block &block)
{
	for (const Filter *filter : chain)
#ifdef FIXED
		filter == &soften ? soften.apply(block) : fold.apply(block);
#else
		filter->apply(block); /* guilty */
#endif
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 56000);
	uint64_t seed = 689, total = 0;

	std::vector<const Filter *> chain(50, &soften);
	Block block(8192);
	for (auto &filter : chain)
		if (random_below(&seed, 2))
			filter = &fold;
	for (auto &sample : block)
		sample = random_below(&seed, 9000);
	for (long pass = 0; pass < passes; pass++) {
		run_chain(chain, block);
		total += block[pass % 8192];
	}
	printf("%llu\n", (unsigned long long)total);
}
