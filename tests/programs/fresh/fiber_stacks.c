/* A scheduler visits a small control block on the stack of each of 6,000 fibers. The lines fit the
 * cache, but the pages overflow the TLB. The fix keeps the blocks together.
 *
 * fault: tlb-pressure in charge_fibers
 * build: gcc -O2
 * twin-size: 46000
 */
#include "../workload.h"

enum {
	FIBERS = 6000
};
#ifdef FIXED
enum {
	SPACING = 64
};
#else
enum {
	SPACING = 3 * 4096 + 64
};
#endif
static struct fiber {
	uint64_t credit;
	char stack[SPACING - 8];
} fibers[FIBERS];

static uint32_t run_queue[FIBERS];

SEPARATE static uint64_t charge_fibers(uint64_t slice)
{
	uint64_t credit = 0;

	for (int i = 0; i < FIBERS; i++)
		credit += fibers[run_queue[i]].credit += slice; /* guilty */
	return credit;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 20000);
	uint64_t seed = 490, total = 0;

	random_order(run_queue, FIBERS, seed);
	for (long pass = 0; pass < passes; pass++)
		total += charge_fibers(pass % 5);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
