/* Totals batches of payments and throws for the one in thousands that is refused. The fix, an
 * error code, gains nothing.
 *
 * fault: exception-churn in scan_batch or checked_total
 * build: g++ -O3 -march=native
 * twin-size: 1600000
 */
#include "../workload.h"
#include <stdexcept>
#include <vector>

SEPARATE static long checked_total(const std::vector<int> &cents, long batch)
{
	if (batch % 4096 == 4095)
#ifdef FIXED
		return -1;
#else
		throw std::runtime_error("refused"); /* guilty */
#endif
	int fee = batch % 16, sum = 0;
	for (int amount : cents)
		sum += amount + (amount * fee >> 10);
	return sum;
}

SEPARATE static long scan_batch(const std::vector<int> &cents, long batch)
{
	try {
		return checked_total(cents, batch);
	} catch (const std::runtime_error &) {
		return -1;
	}
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 2400000);
	uint64_t seed = 928, total = 0;

	std::vector<int> cents(4000);
	for (auto &amount : cents)
		amount = random_below(&seed, 20000);
	for (long pass = 0; pass < passes; pass++)
		total += scan_batch(cents, pass);
	printf("%llu\n", (unsigned long long)total);
}
