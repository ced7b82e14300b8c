/* Two threads bill calls, and each call copies the shared_ptr to the one tariff. The fix passes a
 * reference.
 *
 * fault: true-sharing in bill_calls or charge
 * build: g++ -O2
 * twin-size: 24000
 */
#include "../workload.h"
#include <memory>
#include <thread>
#include <vector>

struct Tariff {
	uint32_t connect, per_second;
};

using Handle = std::shared_ptr<const Tariff>;
#ifdef FIXED
SEPARATE static uint32_t charge(const Handle &tariff, uint32_t seconds)
#else
SEPARATE static uint32_t charge(Handle tariff, uint32_t seconds)
#endif
{
	return tariff->connect + tariff->per_second * seconds;
}

SEPARATE static void bill_calls(const Handle &tariff, const std::vector<uint32_t> &calls,
				long passes, uint64_t &result)
{
	uint64_t sum = 0;

	for (long pass = 0; pass < passes; pass++)
		for (uint32_t seconds : calls)
			sum += charge(tariff, seconds); /* guilty */
	result = sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 1800);
	uint64_t seed = 881, total = 0;

	std::vector<uint32_t> calls(5000);
	Handle tariff(new Tariff{ 15, 2 });
	uint64_t other = 0;
	for (auto &seconds : calls)
		seconds = random_below(&seed, 900);
	std::thread second([&] { bill_calls(tariff, calls, passes, other); });
	bill_calls(tariff, calls, passes, total);
	second.join();
	total += other;
	printf("%llu\n", (unsigned long long)total);
}
