/* Sharpens a picture with a std::async for each row. The fix runs the rows in the caller.
 *
 * fault: thread-churn in sharpen or sharpen_row
 * build: g++ -O3 -march=native
 * twin-size: 35000
 */
#include "../workload.h"
#include <functional>
#include <future>
#include <vector>

constexpr int width = 4000, height = 16;

SEPARATE static int sharpen_row(const std::vector<int16_t> &picture, int row, int amount)
{
	const int16_t *in = &picture[row * width];
	int energy = 0;

	for (int x = 1; x < width - 1; x++)
		energy += abs(amount * in[x] - in[x - 1] - in[x + 1]);
	return energy;
}

SEPARATE static long sharpen(const std::vector<int16_t> &picture, int amount)
{
	long energy = 0;
#ifdef FIXED
	for (int row = 0; row < height; row++)
		energy += sharpen_row(picture, row, amount);
#else
	std::vector<std::future<int>> rows;
	for (int row = 0; row < height; row++)
		rows.push_back(std::async(std::launch::async, sharpen_row, std::cref(picture), row,
					  amount)); /* guilty */
	for (auto &row : rows)
		energy += row.get();
#endif
	return energy;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 940);
	uint64_t seed = 263, total = 0;

	std::vector<int16_t> picture(width * height);
	for (auto &level : picture)
		level = random_below(&seed, 256);
	for (long pass = 0; pass < passes; pass++)
		total += sharpen(picture, 2 + pass % 4);
	printf("%llu\n", (unsigned long long)total);
}
