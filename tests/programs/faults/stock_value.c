/* Values a warehouse from two numbers in each article record.
 * The fix moves the texts to a table of their own.
 *
 * fault: sparse-line-use in stock_value
 * build: gcc -O3 -march=native
 * twin-size: 6000
 */
#include "../workload.h"

enum {
	ARTICLES = 600000
};

struct label {
	char barcode[14], name[40], shelf[10];
};

struct article {
	uint32_t quantity, cents;
#ifndef FIXED
	struct label label;
#endif
};

static struct article articles[ARTICLES];

SEPARATE static uint64_t stock_value(const struct article *stock, size_t count)
{
	uint64_t value = 0;

	for (size_t i = 0; i < count; i++)
		value += (uint64_t)stock[i].quantity * stock[i].cents; /* guilty */
	return value;
}

int main(int argc, char **argv)
{
	long deliveries = size_argument(argc, argv, 480);
	uint64_t seed = 109, total = 0;

	for (int i = 0; i < ARTICLES; i++) {
		articles[i].quantity = random_below(&seed, 300);
		articles[i].cents = random_below(&seed, 9000);
	}
	for (long delivery = 0; delivery < deliveries; delivery++) {
		articles[random_below(&seed, ARTICLES)].quantity += 24;
		total += stock_value(articles, ARTICLES);
	}
	printf("%lu\n", total);
	return 0;
}
