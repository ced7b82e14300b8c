/* A query engine calls a std::function for every cell. The fix takes the lambdas as templates.
 *
 * fault: call-overhead in sum_where or operator* or _M_invoke
 * build: clang++ -O2
 * twin-size: 210000
 */
#include "../workload.h"
#include <functional>
#include <vector>

using Column = std::vector<int32_t>;

#ifdef FIXED
template <class Filter, class Projection>
#else
using Filter = std::function<bool(int32_t)>;
using Projection = std::function<int32_t(int32_t)>;
#endif
SEPARATE static uint32_t sum_where(const Column &column, const Filter &keep,
				   const Projection &value)
{
	uint32_t sum = 0;
	for (int32_t cell : column)
		sum += value(cell) & -int32_t{ keep(cell) }; /* guilty */
	return sum;
}

static Column load_prices()
{
	Column prices(20000);
	uint64_t seed = 26;
	for (int32_t &price : prices)
		price = random_below(&seed, 10000);
	return prices;
}

int main(int argc, char **argv)
{
	long queries = size_argument(argc, argv, 12000);
	const Column prices = load_prices();
	uint64_t total = 0;

	for (long query = 0; query < queries; query++) {
		int32_t least = query % 5000, postage = query % 7;
		auto dear = [least](int32_t price) { return price >= least; };
		auto gross = [postage](int32_t price) { return price + postage; };
		total += sum_where(prices, dear, gross);
	}
	printf("%lu\n", total);
}
