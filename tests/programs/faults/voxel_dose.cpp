/* Adds beams to a dose grid whose voxels are placed by a hash. The fix places them in order.
 *
 * fault: random-access in irradiate
 * build: clang++ -O2
 * twin-size: 21000
 */
#include "../workload.h"
#include <vector>

class Grid
{
      public:
	static constexpr uint32_t side = 256, voxels = side * side * side;

	uint32_t &at(uint32_t x, uint32_t y, uint32_t z)
	{
		uint32_t key = (z * side + y) * side + x;
#ifndef FIXED
		key = (key ^ key >> 12) * 0x9e3779b1U % voxels;
		key = (key ^ key >> 11) * 0x85ebca6bU % voxels;
#endif
		return dose[key];
	}

      private:
	std::vector<uint32_t> dose = std::vector<uint32_t>(voxels);
};

SEPARATE static void irradiate(Grid &grid, uint32_t z, uint32_t energy)
{
	for (uint32_t y = 0; y < Grid::side; y++) {
		for (uint32_t x = 0; x < Grid::side; x++) {
			uint32_t absorbed = energy * (Grid::side - x) * (y + 64) / 1000;
			grid.at(x, y, z) += absorbed; /* guilty */
		}
	}
}

int main(int argc, char **argv)
{
	long beams = size_argument(argc, argv, 1100);
	Grid grid;
	uint64_t total = 0;

	for (long beam = 0; beam < beams; beam++)
		irradiate(grid, beam / 4 % Grid::side, 50 + beam % 13);
	for (uint32_t i = 0; i < Grid::side; i++)
		total += grid.at(i, i, i);
	printf("%lu\n", total);
}
