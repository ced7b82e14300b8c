/* Scans a 96 MB table of markers once per query. The fix runs all queries on one block at a time.
 *
 * fault: memory-bandwidth in shared_markers
 * build: clang++ -O3 -march=native -fopenmp
 * twin-size: 1400
 */
#include "../workload.h"
#include <algorithm>
#include <memory>

constexpr long words = 12 << 20;
#ifdef FIXED
constexpr long block = 4096;
#else
constexpr long block = words / 2;
#endif

SEPARATE static uint64_t shared_markers(const uint64_t *markers, uint64_t query)
{
	uint64_t shared = 0;
	for (long i = 0; i < block; i++)
		shared += markers[i] & query; /* guilty */
	return shared;
}

static std::unique_ptr<uint64_t[]> load_markers()
{
	std::unique_ptr<uint64_t[]> markers(new uint64_t[words]);
#pragma omp parallel for num_threads(2)
	for (long i = 0; i < words; i++)
		markers[i] = i * 0x9e3779b97f4a7c15U;
	return markers;
}

int main(int argc, char **argv)
{
	long queries = size_argument(argc, argv, 330);
	auto markers = load_markers();
	uint64_t total = 0;

#pragma omp parallel for num_threads(2) reduction(+ : total)
	for (long first = 0; first < words; first += block)
		for (long query = 0; query < queries; query++)
			total += shared_markers(&markers[first], query * 0x85ebca6bc2b2ae35U);
	printf("%lx\n", total);
}
