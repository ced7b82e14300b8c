/* Accrues interest in long double, which takes x87 instructions. The fix uses double, which is
 * exact for these amounts.
 *
 * fault: slow-instruction in accrue
 * build: gcc -O3 -march=native
 * twin-size: 2400000
 */
#include "../workload.h"

enum {
	LOANS = 1000
};
#ifdef FIXED
typedef double money;
#else
typedef long double money;
#endif
static money balance[LOANS], owed[LOANS];

SEPARATE static void accrue(money rate)
{
	for (int i = 0; i < LOANS; i++)
		owed[i] = balance[i] + balance[i] * rate; /* guilty */
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 210000);
	uint64_t seed = 810, total = 0;

	for (int i = 0; i < LOANS; i++)
		balance[i] = random_below(&seed, 500000);
	for (long pass = 0; pass < passes; pass++) {
		accrue((money)(pass % 16) / 256);
		total += (uint64_t)owed[pass % LOANS];
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
