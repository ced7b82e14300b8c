/* Multiplies two transition matrices with the textbook loop order. The fix swaps the two inner
 * loops.
 *
 * fault: strided-access in multiply
 * build: g++ -O3 -march=native
 * twin-size: 550
 */
#include "../workload.h"
#include <algorithm>
#include <vector>

using Matrix = std::vector<std::vector<uint32_t>>;
constexpr int states = 440;

SEPARATE static void multiply(const Matrix &a, const Matrix &b, Matrix &product, int first)
{
	for (int i = first; i < first + 40; i++) {
		std::fill(product[i].begin(), product[i].end(), 0);
#ifdef FIXED
		for (int k = 0; k < states; k++) {
			const uint32_t weight = a[i][k];
			for (int j = 0; j < states; j++)
				product[i][j] += weight * b[k][j];
		}
#else
		for (int j = 0; j < states; j++)
			for (int k = 0; k < states; k++)
				product[i][j] += a[i][k] * b[k][j]; /* guilty */
#endif
	}
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 72);
	uint64_t seed = 802, total = 0;

	Matrix a(states, std::vector<uint32_t>(states)), b = a, product = a;
	for (int i = 0; i < states; i++)
		for (int j = 0; j < states; j++) {
			a[i][j] = random_below(&seed, 100);
			b[i][j] = random_below(&seed, 100);
		}
	for (long pass = 0; pass < passes; pass++) {
		multiply(a, b, product, pass % 11 * 40);
		total += product[pass % 11 * 40][pass % states];
	}
	printf("%llu\n", (unsigned long long)total);
}
