/* Finds each parcel's service among five with std::find before it weighs the contents. The fix, a
 * table, gains nothing.
 *
 * fault: linear-search in rank_of
 * build: g++ -O2
 * twin-size: 88000
 */
#include "../workload.h"
#include <algorithm>
#include <array>

static const std::array<int, 5> services{ 3, 9, 14, 20, 27 };
static int rank_by_service[32];

SEPARATE static int rank_of(int service)
{
#ifdef FIXED
	return rank_by_service[service];
#else
	return std::find(services.begin(), services.end(), service) - services.begin(); /* guilty */
#endif
}

SEPARATE static uint32_t postage(const std::array<uint16_t, 49152> &grams, int service)
{
	uint16_t rate = 2 + rank_of(service), sum = 0;

	for (uint16_t weight : grams)
		sum += uint16_t(weight * rate) >> 4;
	return sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 140000);
	uint64_t seed = 508, total = 0;

	std::array<uint16_t, 49152> grams;
	for (auto &weight : grams)
		weight = random_below(&seed, 3000);
	for (int i = 0; i < 5; i++)
		rank_by_service[services[i]] = i;
	for (long pass = 0; pass < passes; pass++)
		total += postage(grams, services[pass % 5]);
	printf("%llu\n", (unsigned long long)total);
}
