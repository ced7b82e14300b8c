/* One loop branches on 2^20 random bits. The twin runs the same loop over 2,048, which the
 * processor memorises. Half of the bits are set in both.
 *
 * fault: branch-mispredict in tally
 * build: gcc -O2
 * twin-size: 1200
 */
#include "../workload.h"

enum {
	STEPS = 1 << 20
};
#ifdef FIXED
enum {
	BITS = 2048
};
#else
enum {
	BITS = STEPS
};
#endif

static uint8_t bits[BITS];
/* Volatile, so that the compiler keeps the branch. */
static volatile uint64_t ones, last_zero;

SEPARATE static void tally(size_t count)
{
	uint64_t seen = ones;

	for (size_t i = 0; i < count; i++) {
		if (bits[i]) /* guilty */
			ones = ++seen;
		else
			last_zero = i;
	}
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 120);
	static uint32_t order[BITS];

	random_order(order, BITS, 73);
	for (size_t i = 0; i < BITS; i++)
		bits[i] = order[i] & 1;
	for (long pass = 0; pass < passes * (STEPS / BITS); pass++)
		tally(BITS);
	printf("%lu\n", ones);
	return 0;
}
