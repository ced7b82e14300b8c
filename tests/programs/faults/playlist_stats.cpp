/* Sums over a std::list that sorting has scattered in memory. The fix is a std::vector.
 *
 * fault: pointer-chase in listening_time
 * build: g++ -O3 -march=native
 * twin-size: 33000
 */
#include "../workload.h"
#include <algorithm>
#include <list>
#include <vector>

struct Track {
	uint32_t rank, seconds, plays, year;

	bool operator<(const Track &other) const
	{
		return rank < other.rank;
	}
};

#ifdef FIXED
using Playlist = std::vector<Track>;
#else
using Playlist = std::list<Track>;
#endif

SEPARATE static uint64_t listening_time(const Playlist &tracks, uint32_t since)
{
	uint64_t seconds = 0;
	for (const Track &track : tracks) /* guilty */
		seconds += uint64_t{ track.seconds } * track.plays * (track.year >= since);
	return seconds;
}

int main(int argc, char **argv)
{
	long queries = size_argument(argc, argv, 700);
	uint64_t seed = 17, total = 0;
	Playlist tracks;

	for (int i = 0; i < 60000; i++)
		tracks.push_back({ random_next(&seed), random_below(&seed, 600),
				   random_below(&seed, 90), 1960 + random_below(&seed, 60) });
#ifdef FIXED
	std::sort(tracks.begin(), tracks.end());
#else
	tracks.sort();
#endif
	for (long query = 0; query < queries; query++)
		total += listening_time(tracks, 1960 + query % 60);
	printf("%lu\n", total);
}
