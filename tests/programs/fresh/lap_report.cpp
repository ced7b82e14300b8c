/* Ends each line of a report with std::endl, which flushes it. The fix writes a newline.
 *
 * fault: small-syscalls in write_laps
 * build: g++ -O2
 * twin-size: 4500
 */
#include "../workload.h"
#include <fstream>
#include <string>
#include <unistd.h>
#include <vector>

SEPARATE static long write_laps(std::ofstream &out, const std::vector<std::string> &laps)
{
	out.seekp(0);
	for (const auto &lap : laps)
#ifdef FIXED
		out << lap << '\n';
#else
		out << lap << std::endl; /* guilty */
#endif
	return out.tellp();
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 150);
	uint64_t seed = 634, total = 0;

	std::vector<std::string> laps(3000);
	std::ofstream out("laps.txt");
	require(bool(out), "opening laps.txt");
	unlink("laps.txt");
	for (auto &lap : laps)
		lap = "car " + std::to_string(random_below(&seed, 99)) +
		      " crossed the line in the dry";
	for (long pass = 0; pass < passes; pass++)
		total += write_laps(out, laps);
	printf("%llu\n", (unsigned long long)total);
}
