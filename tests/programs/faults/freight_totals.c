/* Adds up the chargeable weight of crates with an atomic update for each.
 * The fix is a reduction.
 *
 * fault: true-sharing in chargeable_weight*
 * build: gcc -O3 -march=native -fopenmp
 * twin-size: 8000000
 */
#include "../workload.h"

enum {
	CRATES = 2000
};

static uint32_t grams[CRATES], litres[CRATES];

SEPARATE static uint64_t chargeable_weight(long tariffs)
{
	uint64_t total = 0;

#ifdef FIXED
#pragma omp parallel for num_threads(2) reduction(+ : total)
#else
#pragma omp parallel for num_threads(2)
#endif
	for (long tariff = 0; tariff < tariffs; tariff++) {
		uint32_t grams_per_litre = 150 + tariff % 100;

		for (int i = 0; i < CRATES; i++) {
			uint32_t bulk = litres[i] * grams_per_litre;
			uint32_t charged = bulk > grams[i] ? bulk : grams[i];
#ifndef FIXED
#pragma omp atomic
#endif
			total += charged; /* guilty */
		}
	}
	return total;
}

int main(int argc, char **argv)
{
	uint64_t seed = 408;

	for (int i = 0; i < CRATES; i++) {
		grams[i] = random_below(&seed, 40000);
		litres[i] = random_below(&seed, 200);
	}
	printf("%lu\n", chargeable_weight(size_argument(argc, argv, 25000)));
	return 0;
}
