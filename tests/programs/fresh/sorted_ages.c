/* Prices tickets with an if on random ages, which the compiler turns into a select. The fix,
 * sorted ages, gains nothing.
 *
 * fault: branch-mispredict in ticket_takings
 * build: clang -O3 -march=native
 * twin-size: 700000
 */
#include "../workload.h"

enum {
	VISITORS = 6000
};

static int ages[VISITORS];
#ifdef FIXED
static int by_age(const void *a, const void *b)
{
	return *(const int *)a - *(const int *)b;
}
#endif

SEPARATE static uint32_t ticket_takings(int adult)
{
	uint32_t takings = 0;

	for (int i = 0; i < VISITORS; i++)
		if (ages[i] >= adult) /* guilty */
			takings += 12 + ages[i] / 16;
	return takings;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 1100000);
	uint64_t seed = 305, total = 0;

	for (int i = 0; i < VISITORS; i++)
		ages[i] = random_below(&seed, 80);
#ifdef FIXED
	qsort(ages, VISITORS, sizeof *ages, by_age);
#endif
	for (long pass = 0; pass < passes; pass++)
		total += ticket_takings(36 + pass % 8);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
