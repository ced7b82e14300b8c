/* Looks up 8,000 products in a table indexed by their widely spaced numbers, so that each has a
 * page to itself. The fix numbers them densely.
 *
 * fault: tlb-pressure in basket_value
 * build: clang++ -O2
 * twin-size: 58000
 */
#include "../workload.h"
#include <memory>
#include <vector>

constexpr uint32_t products = 8000;
#ifdef FIXED
constexpr uint32_t spacing = 1;
#else
constexpr uint32_t spacing = 2056;
#endif

struct Product {
	uint32_t cents, grams;
};

SEPARATE static uint64_t basket_value(const Product *catalogue, const std::vector<uint32_t> &basket,
				      uint32_t freight)
{
	uint64_t value = 0;
	for (uint32_t number : basket) {
		const Product &product = catalogue[number];
		value += product.cents + uint64_t{ product.grams } * freight / 1000; /* guilty */
	}
	return value;
}

int main(int argc, char **argv)
{
	long baskets = size_argument(argc, argv, 25000);
	std::unique_ptr<Product[]> catalogue(new Product[products * spacing]);
	std::vector<uint32_t> basket(products);
	uint64_t seed = 36, total = 0;

	random_order(basket.data(), products, seed);
	for (uint32_t &number : basket) {
		number *= spacing;
		catalogue[number] = { random_below(&seed, 9999), random_below(&seed, 5000) };
	}
	for (long i = 0; i < baskets; i++)
		total += basket_value(catalogue.get(), basket, 400 + i % 50);
	printf("%lu\n", total);
}
