/* Sums a column of cells, and learns from std::stoi's exception that one holds text. The fix looks
 * at the first character.
 *
 * fault: exception-churn in sum_numbers
 * build: g++ -O2
 * twin-size: 41000
 */
#include "../workload.h"
#include <stdexcept>
#include <string>
#include <vector>

SEPARATE static long sum_numbers(const std::vector<std::string> &cells)
{
	long sum = 0;

	for (const auto &cell : cells) {
#ifdef FIXED
		if (cell[0] < '0' || cell[0] > '9')
			continue;
#endif
		try {
			sum += std::stoi(cell); /* guilty */
		} catch (const std::invalid_argument &) {
			continue;
		}
	}
	return sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 1100);
	uint64_t seed = 857, total = 0;

	std::vector<std::string> cells(1000);
	for (int i = 0; i < 1000; i++)
		cells[i] = i % 3 ? std::to_string(random_below(&seed, 900)) : "n/a";
	for (long pass = 0; pass < passes; pass++)
		total += sum_numbers(cells);
	printf("%llu\n", (unsigned long long)total);
}
