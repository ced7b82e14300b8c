/* Reprices a huge catalogue in separate passes, for each of four markets. The fix does them all on
 * one block at a time.
 *
 * fault: memory-bandwidth in reprice or add_margin or cap or top_price
 * build: gcc -O3 -march=native
 * twin-size: 18
 */
#include "../workload.h"

enum {
	PRICES = 1 << 24
};
#ifdef FIXED
enum {
	BLOCK = 4096
};
#else
enum {
	BLOCK = PRICES
};
#endif
static uint32_t prices[PRICES];

SEPARATE static void add_margin(uint32_t *price, uint32_t margin)
{
	for (int i = 0; i < BLOCK; i++)
		price[i] += margin; /* guilty */
}

SEPARATE static void cap(uint32_t *price)
{
	for (int i = 0; i < BLOCK; i++)
		price[i] &= 0xfffff; /* guilty */
}

SEPARATE static uint32_t top_price(const uint32_t *price)
{
	uint32_t top = 0;

	for (int i = 0; i < BLOCK; i++)
		top = price[i] > top ? price[i] : top; /* guilty */
	return top;
}

SEPARATE static uint32_t reprice(uint32_t margin)
{
	uint32_t top = 0;

	for (int first = 0; first < PRICES; first += BLOCK)
		for (int market = 0; market < 4; market++) {
			add_margin(prices + first, margin + market);
			cap(prices + first);
			uint32_t highest = top_price(prices + first);
			top = highest > top ? highest : top;
		}
	return top;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 10);
	uint64_t total = 0;

	for (int i = 0; i < PRICES; i++)
		prices[i] = i % 65536;
	for (long pass = 0; pass < passes; pass++)
		total += reprice(pass);
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
