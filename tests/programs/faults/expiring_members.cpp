/* Counts the memberships that expire by a date, reading one field of each member.
 * The fix keeps the dates in a vector of their own.
 *
 * fault: sparse-line-use in expiring
 * build: g++ -O3 -march=native
 * twin-size: 31000
 */
#include "../workload.h"
#include <vector>

constexpr size_t MEMBERS = 300000;

struct Member {
	char name[40];
	char phone[20];
	uint32_t expiry;
};

#ifdef FIXED
using Roll = std::vector<uint32_t>;

static uint32_t &expiry(Roll &roll, size_t member)
{
	return roll[member];
}
#else
using Roll = std::vector<Member>;

static uint32_t &expiry(Roll &roll, size_t member)
{
	return roll[member].expiry;
}
#endif

SEPARATE static unsigned expiring(Roll &roll, uint32_t day)
{
	unsigned count = 0;

	for (size_t member = 0; member < roll.size(); member++)
		count += expiry(roll, member) <= day; /* guilty */
	return count;
}

int main(int argc, char **argv)
{
	long queries = size_argument(argc, argv, 1400);
	Roll roll(MEMBERS);
	uint64_t seed = 8, total = 0;

	for (size_t member = 0; member < MEMBERS; member++)
		expiry(roll, member) = random_below(&seed, 730);
	for (long query = 0; query < queries; query++)
		total += expiring(roll, query % 730);
	printf("%lu\n", total);
	return 0;
}
