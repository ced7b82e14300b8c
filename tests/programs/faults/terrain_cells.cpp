/* Keeps a map's cells in a hash table whose hash, x ^ y, gives whole diagonals one bucket.
 * The fix gives every cell a hash of its own.
 *
 * fault: linear-search in survey or height_at
 * build: g++ -O2
 * twin-size: 700
 */
#include "../workload.h"
#include <unordered_map>

constexpr int side = 96;

struct Cell {
	int x, y;

	bool operator==(const Cell &other) const
	{
		return x == other.x && y == other.y;
	}
};

struct CellHash {
	size_t operator()(const Cell &cell) const
	{
#ifdef FIXED
		return size_t(cell.y) * side + cell.x;
#else
		return std::hash<int>()(cell.x) ^ std::hash<int>()(cell.y);
#endif
	}
};

using Terrain = std::unordered_map<Cell, uint32_t, CellHash>;

static uint32_t height_at(const Terrain &terrain, Cell cell)
{
	auto found = terrain.find(cell); /* guilty */
	return found == terrain.end() ? 0 : found->second;
}

SEPARATE static uint64_t survey(const Terrain &terrain, uint32_t season)
{
	uint64_t total = 0;

	for (int y = 0; y < side; y++)
		for (int x = 0; x < side; x++)
			total += digest(height_at(terrain, { x, y }) + season, 6);
	return total;
}

int main(int argc, char **argv)
{
	long seasons = size_argument(argc, argv, 220);
	Terrain terrain;
	uint64_t seed = 202, total = 0;

	for (int y = 0; y < side; y++)
		for (int x = 0; x < side; x++)
			terrain[{ x, y }] = random_below(&seed, 3000);
	for (long season = 0; season < seasons; season++)
		total += survey(terrain, season);
	printf("%lu\n", total);
}
