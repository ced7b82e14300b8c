/* Looks up grid squares in an unordered_set whose hash is x ^ y, so that hundreds collide. The fix
 * mixes the coordinates.
 *
 * fault: linear-search in count_visited
 * build: clang++ -O2
 * twin-size: 1100000
 */
#include "../workload.h"
#include <unordered_set>
#include <utility>

using Square = std::pair<int, int>;
struct SquareHash {
	size_t operator()(const Square &square) const
	{
#ifdef FIXED
		return square.first * 131 + square.second;
#else
		return square.first ^ square.second;
#endif
	}
};

using Visited = std::unordered_set<Square, SquareHash>;

SEPARATE static int count_visited(const Visited &visited, int row)
{
	int count = 0;

	for (int x = 0; x < 128; x++)
		count += visited.count({ x, row }); /* guilty */
	return count;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 18000);
	uint64_t total = 0;

	Visited visited;
	for (int x = 0; x < 128; x++)
		for (int y = 0; y < 110; y++)
			visited.insert({ x, y });
	for (long pass = 0; pass < passes; pass++)
		total += count_visited(visited, pass % 128);
	printf("%llu\n", (unsigned long long)total);
}
