/* Sums the resting orders below a price in a std::list that sorting has scattered. The fix keeps
 * them in a vector.
 *
 * fault: pointer-chase in depth_below
 * build: g++ -O2
 * twin-size: 4800
 */
#include "../workload.h"
#include <algorithm>
#include <list>
#include <vector>

struct Order {
	uint32_t price, shares;
	bool operator<(const Order &other) const
	{
		return price < other.price;
	}
};
#ifdef FIXED
using Book = std::vector<Order>;
#else
using Book = std::list<Order>;
#endif

SEPARATE static uint64_t depth_below(const Book &book, uint32_t limit)
{
	uint64_t shares = 0;

	for (const Order &order : book) /* guilty */
		shares += order.price < limit ? order.shares : 0;
	return shares;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 340);
	uint64_t seed = 401, total = 0;

	Book book;
	for (int i = 0; i < 100000; i++)
		book.push_back({ random_below(&seed, 100000), random_below(&seed, 500) });
#ifdef FIXED
	std::stable_sort(book.begin(), book.end());
#else
	book.sort();
#endif
	for (long pass = 0; pass < passes; pass++)
		total += depth_below(book, 50000 + pass % 999);
	printf("%llu\n", (unsigned long long)total);
}
