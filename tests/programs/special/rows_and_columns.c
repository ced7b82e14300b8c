/* Sums one array by rows and by columns; only the second walk is at fault.
 * The twin walks by rows both times.
 *
 * fault: strided-access in by_columns
 * build: gcc -O1
 * twin-size: 630
 * least-gain: 1.05
 */
#include "../workload.h"

static char a[1000][1000];

SEPARATE static long by_rows(void)
{
	long sum = 0;

	for (int i = 0; i < 1000; i++)
		for (int j = 0; j < 1000; j++)
			sum += a[i][j];
	return sum;
}

SEPARATE static long by_columns(void)
{
	long sum = 0;

	for (int i = 0; i < 1000; i++)
		for (int j = 0; j < 1000; j++)
#ifdef FIXED
			sum += a[i][j];
#else
			sum += a[j][i]; /* guilty */
#endif
	return sum;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 630), total = 0;

	memset(a, 1, sizeof(a));
	for (long pass = 0; pass < passes; pass++) {
		a[pass % 1000][7]++;
		total += by_rows() + by_columns();
	}
	printf("%ld\n", total);
	return 0;
}
