/* Passes a whole price history by value to read its last days. The fix passes a reference.
 *
 * fault: redundant-copy in backtest
 * build: g++ -O2
 * twin-size: 8300
 */
#include "../workload.h"
#include <vector>

using History = std::vector<int32_t>;
#ifdef FIXED
using HistoryArgument = const History &;
#else
using HistoryArgument = History;
#endif

SEPARATE static int32_t weighted_average(HistoryArgument prices, size_t day)
{
	int32_t sum = 0;
	for (int32_t age = 0; age < 128; age++)
		sum += prices[day - 128 + age] * (age + 1);
	return sum / (128 * 129 / 2);
}

SEPARATE static int64_t backtest(const History &prices, int32_t margin)
{
	int64_t profit = 0;
	for (size_t day = 128; day + 1 < prices.size(); day += 20) {
		int32_t average = weighted_average(prices, day); /* guilty */
		profit += (prices[day] + margin < average) * (prices[day + 1] - prices[day]);
	}
	return profit;
}

int main(int argc, char **argv)
{
	long strategies = size_argument(argc, argv, 480);
	History prices(25000);
	uint64_t seed = 43;
	int64_t total = 0;

	for (int32_t &price : prices)
		price = 10000 + random_below(&seed, 500);
	for (long strategy = 0; strategy < strategies; strategy++)
		total += backtest(prices, strategy % 200);
	printf("%ld\n", total);
}
