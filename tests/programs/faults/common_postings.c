/* Counts the documents that two search terms share, by merging their sorted lists.
 * The fix advances both lists by arithmetic.
 *
 * fault: branch-mispredict in count_common
 * build: gcc -O2
 * twin-size: 620
 */
#include "../workload.h"

enum {
	POSTINGS = 200000
};

static uint32_t first[POSTINGS], second[POSTINGS];

SEPARATE static long count_common(const uint32_t *a, const uint32_t *b, size_t count)
{
	size_t i = 0, j = 0;
	long common = 0;

	while (i < count && j < count) {
#ifdef FIXED
		uint32_t left = a[i], right = b[j];

		common += left == right;
		i += left <= right;
		j += right <= left;
#else
		if (a[i] < b[j]) { /* guilty */
			i++;
		} else if (a[i] > b[j]) { /* guilty */
			j++;
		} else {
			common++;
			i++;
			j++;
		}
#endif
	}
	return common;
}

int main(int argc, char **argv)
{
	long queries = size_argument(argc, argv, 450), total = 0;
	uint64_t seed = 101;

	for (int i = 1; i < POSTINGS; i++) {
		first[i] = first[i - 1] + 1 + random_below(&seed, 3);
		second[i] = second[i - 1] + 1 + random_below(&seed, 3);
	}
	for (long query = 0; query < queries; query++)
		total += count_common(first + query % 64, second, POSTINGS - 64);
	printf("%ld\n", total);
	return 0;
}
