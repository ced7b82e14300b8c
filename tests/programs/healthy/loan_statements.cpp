/* Signs loan statements. Each takes a short search, a power, a shared pointer and a formatted
 * line, and one in 500 is refused with an exception.
 *
 * fault: none
 * build: g++ -O3
 */
#include "../workload.h"
#include <algorithm>
#include <cmath>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

struct Product {
	std::string name;
	double rate;
};

using Products = std::vector<std::shared_ptr<const Product>>;

static std::shared_ptr<const Product> find_product(const Products &products,
						   const std::string &name)
{
	auto found = std::find_if(products.begin(), products.end(),
				  [&](const auto &product) { return product->name == name; });
	if (found == products.end())
		throw std::invalid_argument("no product is named " + name);
	return *found;
}

SEPARATE static uint32_t simulate_risk(uint32_t balance)
{
	return digest(balance, 700);
}

SEPARATE static uint32_t sign(const std::string &statement)
{
	return digest(std::hash<std::string>()(statement), 500);
}

int main(int argc, char **argv)
{
	long loans = size_argument(argc, argv, 90000);
	const std::string names[] = { "home", "car", "study", "bridge", "boat" };
	Products products;
	std::ostringstream line;
	uint64_t seed = 221, total = 0, refused = 0;

	for (int i = 0; i < 4; i++)
		products.push_back(std::make_shared<Product>(Product{ names[i], 0.02 + 0.01 * i }));
	for (long loan = 0; loan < loans; loan++) {
		try {
			auto product = find_product(products, names[loan % 500 ? loan % 4 : 4]);
			auto balance = uint32_t(random_below(&seed, 900000) *
						std::pow(1 + product->rate, loan % 30));

			line.str("");
			line << product->name << ' ' << balance << ' ' << simulate_risk(balance);
			total += sign(line.str());
		} catch (const std::invalid_argument &) {
			refused++;
		}
	}
	printf("%lu %lu\n", total, refused);
}
