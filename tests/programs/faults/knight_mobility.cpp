/* Scores chess positions, collecting each knight's moves in a new vector.
 * The fix reuses one vector.
 *
 * fault: malloc-churn in *mobility*
 * build: clang++ -O3 -march=native
 * twin-size: 2500000
 */
#include "../workload.h"
#include <vector>

static const int JUMPS[] = { -33, -31, -18, -14, 14, 18, 31, 33 };
static int worth[128];

SEPARATE static long mobility(int shift)
{
	long score = 0;
#ifdef FIXED
	static std::vector<int> moves;
#endif

	for (int knight = 0; knight < 16; knight++) {
		int square = (2 + knight / 4) * 16 + 1 + knight % 4 + shift;
#ifdef FIXED
		moves.clear();
#else
		std::vector<int> moves; /* guilty */
#endif
		for (int jump : JUMPS)
			if (!((square + jump) & 0x88))
				moves.push_back(square + jump); /* guilty */
		for (int target : moves)
			score += worth[target];
	}
	return score;
}

int main(int argc, char **argv)
{
	long positions = size_argument(argc, argv, 850000), total = 0;
	uint64_t seed = 417;

	for (long position = 0; position < positions; position++) {
		worth[position % 128] = int(random_below(&seed, 100));
		total += mobility(int(position % 3));
	}
	printf("%ld\n", total);
}
