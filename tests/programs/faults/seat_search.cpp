/* Counts the free seats of one row, from a getter that returns the whole seating plan by value.
 * The fix returns a reference.
 *
 * fault: redundant-copy in free_in_row or seats
 * build: clang++ -O2
 * twin-size: 10000000
 */
#include "../workload.h"
#include <vector>

constexpr size_t rows = 120, seats_per_row = 400;

class Stadium
{
	std::vector<uint16_t> holders = std::vector<uint16_t>(rows * seats_per_row);

      public:
#ifdef FIXED
	const std::vector<uint16_t> &seats() const
#else
	std::vector<uint16_t> seats() const
#endif
	{
		return holders; /* guilty */
	}

	void assign(size_t seat, uint16_t holder)
	{
		holders[seat] = holder;
	}
};

SEPARATE static uint32_t free_in_row(const Stadium &stadium, size_t row)
{
	const auto &seats = stadium.seats(); /* guilty */
	uint32_t vacant = 0;

	for (size_t seat = 0; seat < seats_per_row; seat++)
		vacant += seats[row * seats_per_row + seat] == 0;
	return vacant;
}

int main(int argc, char **argv)
{
	long requests = size_argument(argc, argv, 680000);
	Stadium stadium;
	uint64_t seed = 115, total = 0;

	for (long request = 0; request < requests; request++) {
		stadium.assign(random_below(&seed, rows * seats_per_row), request % 4);
		total += free_in_row(stadium, random_below(&seed, rows));
	}
	printf("%lu\n", total);
}
