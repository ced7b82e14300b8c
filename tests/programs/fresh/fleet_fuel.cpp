/* Totals one field of every vehicle's record. The fix moves the papers out of the record.
 *
 * fault: sparse-line-use in fuel_in_fleet
 * build: g++ -O3 -march=native
 * twin-size: 9400
 */
#include "../workload.h"
#include <vector>

struct Papers {
	char plate[12], owner[32], depot[16];
};

struct Vehicle {
	uint32_t litres;
#ifndef FIXED
	Papers papers;
#endif
};

SEPARATE static uint64_t fuel_in_fleet(const std::vector<Vehicle> &fleet)
{
	uint32_t litres = 0;

	for (const auto &vehicle : fleet)
		litres += vehicle.litres; /* guilty */
	return litres;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 270);
	uint64_t seed = 820, total = 0;

	std::vector<Vehicle> fleet(700000);
	for (auto &vehicle : fleet)
		vehicle.litres = random_below(&seed, 90);
	for (long pass = 0; pass < passes; pass++) {
		fleet[pass % fleet.size()].litres++;
		total += fuel_in_fleet(fleet);
	}
	printf("%llu\n", (unsigned long long)total);
}
