/* A strategy game tries each move on a copy of the whole world.
 * The fix makes the move in place and takes it back.
 *
 * fault: redundant-copy in preview
 * build: gcc -O2
 * twin-size: 11000000
 */
#include "../workload.h"

enum {
	SIDE = 128
};

struct world {
	int32_t troops[SIDE][SIDE];
};

SEPARATE static long strength_around(const struct world *world, int x, int y)
{
	long strength = 0;

	for (int row = y; row < y + 16; row++)
		for (int column = 0; column < 16; column++)
			strength += world->troops[row][x + column];
	return strength;
}

SEPARATE static long preview(struct world *world, int x, int y)
{
#ifdef FIXED
	world->troops[y + 8][x + 8] += 50;
	long strength = strength_around(world, x, y);

	world->troops[y + 8][x + 8] -= 50;
	return strength;
#else
	struct world trial = *world; /* guilty */

	trial.troops[y + 8][x + 8] += 50;
	return strength_around(&trial, x, y);
#endif
}

int main(int argc, char **argv)
{
	static struct world world;
	long moves = size_argument(argc, argv, 950000), total = 0;
	uint64_t seed = 29;

	for (int i = 0; i < SIDE * SIDE; i++)
		world.troops[i / SIDE][i % SIDE] = (int)random_below(&seed, 100);
	for (long move = 0; move < moves; move++) {
		int x = (int)random_below(&seed, SIDE - 16);

		total += preview(&world, x, (int)random_below(&seed, SIDE - 16));
	}
	printf("%ld\n", total);
	return 0;
}
