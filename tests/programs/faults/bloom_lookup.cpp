/* A Bloom filter reduces each probe modulo its size, which is a power of two.
 * The fix masks.
 *
 * fault: division in *matches*
 * build: g++ -O2
 * twin-size: 83000000
 */
#include "../workload.h"
#include <vector>

struct Filter {
	std::vector<uint8_t> cells;

	size_t slot(uint64_t hash) const
	{
#ifdef FIXED
		return hash & (cells.size() - 1);
#else
		return hash % cells.size(); // guilty
#endif
	}
};

SEPARATE static int matches(const Filter &filter, uint64_t key)
{
	uint64_t hash = key * 0x9e3779b97f4a7c15U, step = (hash >> 29) | 1;
	int all = 1;

	for (int probe = 0; probe < 12; probe++, hash += step)
		all &= filter.cells[filter.slot(hash)]; // guilty
	return all;
}

int main(int argc, char **argv)
{
	long keys = size_argument(argc, argv, 18000000), found = 0;
	Filter filter{ std::vector<uint8_t>(16384) };
	uint64_t seed = 202;

	for (auto &cell : filter.cells)
		cell = random_below(&seed, 10) < 7;
	for (long key = 0; key < keys; key++)
		found += matches(filter, key);
	printf("%ld\n", found);
	return 0;
}
