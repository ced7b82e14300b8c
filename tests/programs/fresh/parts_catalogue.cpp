/* Prices orders by std::find_if over the catalogue for each part's name. The fix looks it up in a
 * hash table.
 *
 * fault: linear-search in price_order
 * build: g++ -O2
 * twin-size: 98000
 */
#include "../workload.h"
#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

struct Part {
	std::string name;
	int cents;
};

static std::vector<Part> catalogue;
static std::unordered_map<std::string, int> by_name;

SEPARATE static long price_order(const std::vector<std::string> &order)
{
	long cents = 0;

	for (const auto &name : order) {
#ifdef FIXED
		cents += by_name.at(name);
#else
		auto named = [&](const Part &part) { return part.name == name; };
		cents +=
			std::find_if(catalogue.begin(), catalogue.end(), named)->cents; /* guilty */
#endif
	}
	return cents;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 630);
	uint64_t seed = 724, total = 0;

	std::vector<std::string> order(300);
	for (int i = 0; i < 1500; i++) {
		catalogue.push_back({ "PN-" + std::to_string(100000 + i * 37),
				      int(random_below(&seed, 9000)) });
		by_name[catalogue.back().name] = catalogue.back().cents;
	}
	for (auto &name : order)
		name = catalogue[random_below(&seed, 1500)].name;
	for (long pass = 0; pass < passes; pass++)
		total += price_order(order);
	printf("%llu\n", (unsigned long long)total);
}
