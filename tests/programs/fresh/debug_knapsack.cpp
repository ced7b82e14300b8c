/* Packs a van by dynamic programming, built without optimisation. The fix is the compiler's flag.
 *
 * fault: unoptimized-build in best_load
 * build: g++ -O0
 * twin-size: 18000
 * twin-flags: -O3 -march=native
 */
#include "../workload.h"
#include <algorithm>
#include <vector>

SEPARATE static int best_load(const std::vector<int> &weights, const std::vector<int> &values,
			      int capacity)
{
	std::vector<int> best(capacity + 1), next(capacity + 1);

	for (size_t item = 0; item < weights.size(); item++) {
		const int weight = weights[item], value = values[item];
		std::copy_n(best.begin(), weight, next.begin());
		for (int room = weight; room <= capacity; room++)
			next[room] = std::max(best[room], best[room - weight] + value); /* guilty */
		best.swap(next);
	}
	return best[capacity];
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 130);
	uint64_t seed = 296, total = 0;

	std::vector<int> weights(120), values(120);
	for (int i = 0; i < 120; i++) {
		weights[i] = 1 + random_below(&seed, 90);
		values[i] = random_below(&seed, 500);
	}
	for (long pass = 0; pass < passes; pass++)
		total += best_load(weights, values, 2500 + pass % 100);
	printf("%llu\n", (unsigned long long)total);
}
