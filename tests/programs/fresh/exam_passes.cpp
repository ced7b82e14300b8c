/* Lists the candidates who passed an exam, about half of them. The fix always stores and advances
 * by the result of the comparison.
 *
 * fault: branch-mispredict in collect_passed
 * build: g++ -O2
 * twin-size: 2900
 */
#include "../workload.h"
#include <vector>

SEPARATE static size_t collect_passed(const std::vector<uint8_t> &marks, int needed,
				      std::vector<uint32_t> &passed)
{
	size_t count = 0;

	for (size_t i = 0; i < marks.size(); i++) {
#ifdef FIXED
		passed[count] = i;
		count += marks[i] >= needed;
#else
		if (marks[i] >= needed) /* guilty */
			passed[count++] = i;
#endif
	}
	return count;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 770);
	uint64_t seed = 750, total = 0;

	std::vector<uint8_t> marks(200000);
	std::vector<uint32_t> passed(marks.size());
	for (auto &mark : marks)
		mark = random_below(&seed, 100);
	for (long pass = 0; pass < passes; pass++) {
		total += collect_passed(marks, 48 + pass % 5, passed);
		total += passed[pass % 1000];
	}
	printf("%llu\n", (unsigned long long)total);
}
