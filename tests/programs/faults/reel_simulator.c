/* Simulates a slot machine; the threads' random generators stand side by side in one array.
 * The fix gives each its own cache line.
 *
 * fault: false-sharing in spin_reel or play*
 * build: gcc -O2 -fopenmp
 * twin-size: 100000000
 */
#include "../workload.h"

enum {
	PLAYERS = 2,
	SYMBOLS = 12
};

struct player {
#ifdef FIXED
	_Alignas(128)
#endif
		uint64_t generator;
	long winnings;
};

static _Alignas(128) struct player players[PLAYERS];

SEPARATE static uint32_t spin_reel(struct player *player)
{
	return random_below(&player->generator, SYMBOLS); /* guilty */
}

SEPARATE static void play(struct player *player, long games)
{
	for (long game = 0; game < games; game++) {
		uint32_t left = spin_reel(player), middle = spin_reel(player);
		uint32_t right = spin_reel(player);

		player->winnings += (left == middle) * 4 + (middle == right) * 7; /* guilty */
	}
}

int main(int argc, char **argv)
{
	long games = size_argument(argc, argv, 35000000);

#pragma omp parallel for num_threads(PLAYERS)
	for (int i = 0; i < PLAYERS; i++) {
		players[i].generator = 407 + i;
		play(&players[i], games);
	}
	printf("%ld\n", players[0].winnings + players[1].winnings);
	return 0;
}
