/* Digests a list of files sorted by size, so one thread gets all the large ones.
 * The fix hands the files out one at a time.
 *
 * fault: thread-imbalance in digest_files* or digest
 * build: gcc -O3 -march=native -fopenmp
 * twin-size: 41
 */
#include "../workload.h"

enum {
	FILES = 64
};

struct file {
	long blocks;
	uint32_t sum;
};

static struct file files[FILES];

SEPARATE static void digest_files(uint32_t salt)
{
#ifdef FIXED
#pragma omp parallel for num_threads(2) schedule(dynamic)
#else
#pragma omp parallel for num_threads(2) /* guilty */
#endif
	for (int i = 0; i < FILES; i++)
		files[i].sum = digest(salt + i, files[i].blocks); /* guilty */
}

int main(int argc, char **argv)
{
	long snapshots = size_argument(argc, argv, 33), blocks = 1000000;
	uint32_t total = 0;

	for (int i = 0; i < FILES; i++) {
		files[i].blocks = blocks;
		blocks -= blocks / 9;
	}
	for (long snapshot = 0; snapshot < snapshots; snapshot++) {
		digest_files(total);
		for (int i = 0; i < FILES; i++)
			total += files[i].sum;
	}
	printf("%u\n", total);
	return 0;
}
