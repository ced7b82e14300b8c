/* Starts two threads for each pass through a small network layer.
 * The fix does the little work on the calling thread.
 *
 * fault: thread-churn in *forward*
 * build: g++ -O3 -march=native
 * twin-size: 570000
 */
#include "../workload.h"
#include <thread>

constexpr int WIDTH = 128;

static int16_t weights[WIDTH][WIDTH], input[WIDTH];
static int output[WIDTH];

SEPARATE static void activate(int first, int last)
{
	for (int row = first; row < last; row++) {
		int sum = 0;

		for (int i = 0; i < WIDTH; i++)
			sum += weights[row][i] * input[i];
		output[row] = sum > 0 ? sum : 0;
	}
}

SEPARATE static void forward()
{
#ifdef FIXED
	activate(0, WIDTH);
#else
	std::thread low(activate, 0, WIDTH / 2);      // guilty
	std::thread high(activate, WIDTH / 2, WIDTH); // guilty

	low.join(); // guilty
	high.join();
#endif
}

int main(int argc, char **argv)
{
	long samples = size_argument(argc, argv, 12000), total = 0;
	uint64_t seed = 210;

	for (auto &row : weights)
		for (auto &weight : row)
			weight = static_cast<int16_t>(random_below(&seed, 255) - 120);
	for (long sample = 0; sample < samples; sample++) {
		input[sample % WIDTH] = static_cast<int16_t>(random_below(&seed, 100));
		forward();
		total += output[sample % WIDTH];
	}
	printf("%ld\n", total);
	return 0;
}
