/* Tallies dice throws in a table with one column for each thread.
 * The fix gives each thread a padded row.
 *
 * fault: false-sharing in throw_dice*
 * build: gcc -O2 -fopenmp
 * twin-size: 100000
 */
#include "../workload.h"

enum {
	THREADS = 2,
	SUMS = 32,
	THROWS = 1000
};

#ifdef FIXED
static _Alignas(128) long tally[THREADS][SUMS];
#define TALLY(sum, thread) tally[thread][sum]
#else
static _Alignas(128) long tally[SUMS][THREADS];
#define TALLY(sum, thread) tally[sum][thread]
#endif

SEPARATE static void throw_dice(long games)
{
#pragma omp parallel for num_threads(THREADS)
	for (int thread = 0; thread < THREADS; thread++) {
		uint64_t seed = 208 + thread;

		for (long n = 0; n < games * THROWS; n++) {
			uint32_t sum = 3;

			for (int die = 0; die < 3; die++)
				sum += random_below(&seed, 6);
			TALLY(sum, thread)++; /* guilty */
		}
	}
}

int main(int argc, char **argv)
{
	long total = 0;

	throw_dice(size_argument(argc, argv, 52000));
	for (int sum = 0; sum < SUMS; sum++)
		for (int thread = 0; thread < THREADS; thread++)
			total += sum * TALLY(sum, thread);
	printf("%ld\n", total);
	return 0;
}
