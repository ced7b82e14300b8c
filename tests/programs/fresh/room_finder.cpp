/* Leaves a recursive search for a free room by throwing the answer. The fix returns it.
 *
 * fault: exception-churn in search_floor or find_room
 * build: clang++ -O2
 * twin-size: 22000000
 */
#include "../workload.h"
#include <vector>

struct Found {
	int room;
};

SEPARATE static int search_floor(const std::vector<uint8_t> &beds, int low, int high, int party)
{
	if (high - low == 1) {
		if (beds[low] < party)
			return -1;
#ifdef FIXED
		return low;
#else
		throw Found{ low }; /* guilty */
#endif
	}
	int middle = (low + high) / 2, room = search_floor(beds, low, middle, party);
	return room >= 0 ? room : search_floor(beds, middle, high, party);
}

SEPARATE static int find_room(const std::vector<uint8_t> &beds, int floor, int party)
{
	try {
		return search_floor(beds, floor * 32, floor * 32 + 32, party);
	} catch (const Found &found) {
		return found.room;
	}
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 250000);
	uint64_t seed = 607, total = 0;

	std::vector<uint8_t> beds(32 * 20);
	for (auto &count : beds)
		count = 1 + random_below(&seed, 6);
	for (long pass = 0; pass < passes; pass++)
		total += find_room(beds, pass % 20, 3 + pass % 4);
	printf("%llu\n", (unsigned long long)total);
}
