/* Plays the Game of Life on 64 cells a word, with no branch on the cells.
 *
 * fault: none
 * build: clang -O3 -march=native
 */
#include "../workload.h"

enum {
	ROWS = 1026
};

static uint64_t boards[2][ROWS];

static uint64_t turn(uint64_t row, int by)
{
	return row << by | row >> (64 - by);
}

SEPARATE static void generation(const uint64_t *restrict old, uint64_t *restrict next)
{
	for (int y = 1; y < ROWS - 1; y++) {
		uint64_t around[8] = { turn(old[y - 1], 1),  old[y - 1],
				       turn(old[y - 1], 63), turn(old[y], 1),
				       turn(old[y], 63),     turn(old[y + 1], 1),
				       old[y + 1],	     turn(old[y + 1], 63) };
		uint64_t ones = 0, twos = 0, crowded = 0;

		for (int i = 0; i < 8; i++) {
			uint64_t carry = ones & around[i];

			ones ^= around[i];
			crowded |= twos & carry;
			twos ^= carry;
		}
		next[y] = twos & ~crowded & (ones | old[y]);
	}
}

int main(int argc, char **argv)
{
	long generations = size_argument(argc, argv, 170000), alive = 0;

	random_text((char *)&boards[0][1], (ROWS - 2) * sizeof(uint64_t), 70);
	for (long i = 0; i < generations; i++)
		generation(boards[i & 1], boards[~i & 1]);
	for (int y = 0; y < ROWS; y++)
		alive += __builtin_popcountll(boards[generations & 1][y]);
	printf("%ld\n", alive);
	return 0;
}
