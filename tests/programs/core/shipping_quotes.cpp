/* Prices parcels of four kinds through a virtual call. The fix keeps each kind together.
 *
 * fault: indirect-branch in total_price or price
 * build: g++ -O2
 * twin-size: 1300
 */
#include "../workload.h"
#include <memory>
#include <vector>

struct Parcel {
	uint32_t grams = 0, distance = 0;
	virtual ~Parcel() = default;
	virtual uint64_t price(uint32_t fuel) const = 0;
};

template <unsigned Base, unsigned Rate> struct Tariff : Parcel {
	uint64_t price(uint32_t fuel) const override
	{
		uint64_t weight = (grams + 499) / 500 * Rate, zone = distance / (Base + 90) + 1;
		uint64_t net = Base + weight * zone + fuel * distance / 1000;
		return net + net * 19 / 100 + std::min<uint64_t>(net / 50, Base);
	}
};

using Parcels = std::vector<std::unique_ptr<Parcel>>;

SEPARATE static uint64_t total_price(const Parcels &parcels, uint32_t fuel)
{
	uint64_t total = 0;
	for (const auto &parcel : parcels)
		total += parcel->price(fuel); /* guilty */
	return total;
}

template <class Kind> static void add(Parcels &parcels, uint64_t *seed)
{
	parcels.push_back(std::make_unique<Kind>());
	parcels.back()->grams = random_below(seed, 30000);
	parcels.back()->distance = random_below(seed, 2000);
}

int main(int argc, char **argv)
{
	long days = size_argument(argc, argv, 610);
	void (*const kinds[])(Parcels &, uint64_t *) = { add<Tariff<300, 11>>, add<Tariff<450, 23>>,
							 add<Tariff<900, 37>>,
							 add<Tariff<150, 7>> };
	Parcels parcels;
	uint64_t total = 0;
#ifdef FIXED
	const uint32_t passes = 4;
#else
	const uint32_t passes = 1;
#endif
	for (uint32_t pass = 0; pass < passes; pass++) {
		uint64_t seed = 2;
		for (int i = 0; i < 100000; i++) {
			uint32_t kind = random_below(&seed, 4);
			uint64_t details = random_next(&seed);
			if (kind % passes == pass)
				kinds[kind](parcels, &details);
		}
	}
	for (long day = 0; day < days; day++)
		total += total_price(parcels, 100 + day % 40);
	printf("%lu\n", total);
}
