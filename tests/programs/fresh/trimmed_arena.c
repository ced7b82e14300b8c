/* Gives its arena back to the kernel after each query, and so faults it in again. The fix keeps
 * the pages.
 *
 * fault: page-faults in stage_query
 * build: gcc -O3 -march=native
 * twin-size: 1800
 * least-gain: 1.15
 */
#include "../workload.h"
#include <sys/mman.h>

enum {
	ROWS = 32768,
	SCANS = 128
};

static _Alignas(4096) uint32_t arena[ROWS];

SEPARATE static void stage_query(uint32_t query)
{
#ifndef FIXED
	require(!madvise(arena, sizeof arena, MADV_DONTNEED), "madvise"); /* guilty */
#endif
	for (int i = 0; i < ROWS; i++)
		arena[i] = (i * 40503U + query) & 0xffff; /* guilty */
}

SEPARATE static uint32_t count_matches(uint32_t low)
{
	uint32_t count = 0;

	for (int i = 0; i < ROWS; i++)
		count += arena[i] - low < 5000;
	return count;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 1900);
	uint64_t total = 0;

	for (long pass = 0; pass < passes; pass++) {
		stage_query(pass);
		for (int scan = 0; scan < SCANS; scan++)
			total += count_matches(scan * 100);
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
