/* Reports on a league: it walks a std::map of all players, and gets the list of fixtures by value
 * to read one. The fixes are a vector and a reference.
 *
 * fault: pointer-chase in total_points
 * fault: redundant-copy in season_opener
 * build: g++ -O2
 * twin-size: 25000
 * least-gain: 1.15
 */
#include "../workload.h"
#include <map>
#include <utility>
#include <vector>

#ifdef FIXED
using Players = std::vector<std::pair<uint32_t, uint32_t>>;
#else
using Players = std::map<uint32_t, uint32_t>;
#endif

SEPARATE static uint64_t total_points(const Players &players)
{
	uint64_t points = 0;

	for (const auto &player : players) /* guilty */
		points += player.second;
	return points;
}

SEPARATE static uint32_t season_opener(const std::vector<uint32_t> &all, int division)
{
#ifdef FIXED
	const auto &fixtures = all;
#else
	const auto fixtures = all; /* guilty */
#endif
	return fixtures[division * 100];
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 510);
	uint64_t seed = 108, total = 0;

	Players players;
	std::vector<uint32_t> ids(40000), fixtures(25000);
	random_order(ids.data(), ids.size(), 7);
	for (uint32_t id : ids)
		players.insert(players.end(), { id, random_below(&seed, 80) });
	for (auto &match : fixtures)
		match = random_below(&seed, 400);
	for (long pass = 0; pass < passes; pass++) {
		total += total_points(players);
		for (int division = 0; division < 150; division++)
			total += season_opener(fixtures, division);
	}
	printf("%llu\n", (unsigned long long)total);
}
