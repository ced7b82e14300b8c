/* Sums a vector through the accessor of an opaque type. The fix lets the accessor be inlined.
 *
 * fault: call-overhead in sum_stock or vector_at
 * build: gcc -O3 -march=native
 * twin-size: 1900000
 */
#include "../workload.h"

enum {
	ITEMS = 5000
};

struct vector {
	const int *items;
	int length;
};
#ifdef FIXED
static inline int vector_at(const struct vector *vector, int index)
#else
SEPARATE static int vector_at(const struct vector *vector, int index)
#endif
{
	return vector->items[index];
}

SEPARATE static uint32_t sum_stock(const struct vector *stock)
{
	uint32_t sum = 0;

	for (int i = 0; i < stock->length; i++)
		sum += vector_at(stock, i); /* guilty */
	return sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 63000);
	uint64_t seed = 508, total = 0;

	static int items[ITEMS];
	struct vector stock = { items, ITEMS };
	for (int i = 0; i < ITEMS; i++)
		items[i] = random_below(&seed, 100);
	for (long pass = 0; pass < passes; pass++) {
		items[pass % ITEMS]++;
		total += sum_stock(&stock);
	}
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
