/* Prices walks through a maze, whose grid is passed by value at every step. The fix passes a
 * reference.
 *
 * fault: redundant-copy in cost_at or walk_cost
 * build: g++ -O2
 * twin-size: 410000
 */
#include "../workload.h"
#include <vector>

using Grid = std::vector<uint8_t>;
constexpr int side = 160;
#ifdef FIXED
SEPARATE static int cost_at(const Grid &grid, int cell)
#else
SEPARATE static int cost_at(Grid grid, int cell)
#endif
{
	return grid[cell] * 4 + grid[cell - 1] + grid[cell + 1] + grid[cell - side] +
	       grid[cell + side];
}

SEPARATE static long walk_cost(const Grid &grid, const std::vector<int> &walk)
{
	long cost = 0;

	for (int cell : walk)
		cost += cost_at(grid, cell); /* guilty */
	return cost;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 1900);
	uint64_t seed = 897, total = 0;

	Grid grid(side * side);
	std::vector<int> walk(500);
	for (auto &cell : grid)
		cell = random_below(&seed, 9);
	for (auto &cell : walk)
		cell = side + random_below(&seed, side * (side - 2));
	for (long pass = 0; pass < passes; pass++) {
		grid[pass % grid.size()] ^= 1;
		total += walk_cost(grid, walk);
	}
	printf("%llu\n", (unsigned long long)total);
}
