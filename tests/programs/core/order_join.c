/* Joins orders with a large customer table. The fix groups the orders by customer range first.
 *
 * fault: random-access in revenue
 * build: gcc -O2
 * twin-size: 96
 */
#include "../workload.h"

enum {
	CUSTOMERS = 1 << 22,
	ORDERS = 1 << 21,
	GROUPS = 1 << 12,
	PER_GROUP = CUSTOMERS / GROUPS
};

struct customer {
	uint32_t discount, tax, credit, region;
};

static struct customer customers[CUSTOMERS];
static uint32_t orders[ORDERS];

SEPARATE static uint64_t revenue(uint32_t list_price)
{
	uint64_t total = 0;

	for (size_t i = 0; i < ORDERS; i++) {
		const struct customer *buyer = &customers[orders[i]];
		uint32_t net = list_price * (100 - buyer->discount) / 100; /* guilty */

		total += net + net * buyer->tax / 100 + buyer->credit * buyer->region;
	}
	return total;
}

static void load_orders(void)
{
	for (uint32_t group = 0; group < GROUPS; group++) {
		uint64_t seed = group;

		for (uint32_t i = 0; i < ORDERS / GROUPS; i++) {
			uint32_t place = group * (ORDERS / GROUPS) + i;
#ifndef FIXED
			/* The order of arrival. */
			place = (place ^ place >> 11) * 0x9e3779b1U % ORDERS;
			place = (place ^ place >> 9) * 0x85ebca6bU % ORDERS;
#endif
			orders[place] = group * PER_GROUP + 2 * i + random_below(&seed, 2);
		}
	}
}

int main(int argc, char **argv)
{
	long products = size_argument(argc, argv, 11);
	uint64_t total = 0;

	for (uint32_t i = 0; i < CUSTOMERS; i++)
		customers[i] = (struct customer){ i & 15, 7 + (i & 8), i & 255, i >> 18 };
	load_orders();
	for (long product = 0; product < products; product++)
		total += revenue(999 + product);
	printf("%lu\n", total);
	return 0;
}
