/* Each OpenMP thread counts readings into its own column of a small shared table. The fix gives
 * each a row of its own lines.
 *
 * fault: false-sharing in count_bands
 * build: gcc -O2 -fopenmp
 * twin-size: 600
 */
#include "../workload.h"
#include <stdatomic.h>

enum {
	READINGS = 400000,
	BANDS = 8,
	THREADS = 2
};

static uint8_t readings[READINGS];
#ifdef FIXED
static _Alignas(128) uint32_t counts[THREADS][64];
#define COUNT(thread, band) counts[thread][band]
#else
static _Alignas(128) uint32_t counts[BANDS][THREADS];
#define COUNT(thread, band) counts[band][thread]
#endif

SEPARATE static void count_bands(long passes)
{
#pragma omp parallel for num_threads(THREADS)
	for (int thread = 0; thread < THREADS; thread++)
		for (long pass = 0; pass < passes; pass++)
			for (int i = thread * (READINGS / THREADS);
			     i < (thread + 1) * (READINGS / THREADS); i++)
				__atomic_fetch_add(&COUNT(thread, readings[i]), 1,
						   __ATOMIC_RELAXED); /* guilty */
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 95);
	uint64_t seed = 828, total = 0;

	for (int i = 0; i < READINGS; i++)
		readings[i] = random_below(&seed, BANDS);
	count_bands(passes);
	for (int band = 0; band < BANDS; band++)
		total = total * 31 + COUNT(0, band) + COUNT(1, band);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
