/* Evolves a lattice with a fixed team of 48 threads that meet at a barrier after each step. The
 * fix uses two.
 *
 * fault: oversubscription in evolve
 * build: gcc -O3 -march=native
 * twin-size: 12000
 */
#include "../workload.h"

#ifdef FIXED
enum {
	TEAM = 2
};
#else
enum {
	TEAM = 48
};
#endif
enum {
	SITES = 48 * 8192,
	SHARE = SITES / TEAM
};

static uint32_t lattice[SITES];
static pthread_barrier_t stepped;
static long steps;

SEPARATE static void *evolve(void *index)
{
	uint32_t *mine = lattice + (long)index * SHARE;

	for (long step = 0; step < steps; step++) {
		for (int i = 0; i < SHARE; i++)
			mine[i] = (mine[i] ^ mine[i] >> 7) * 69069 + (uint32_t)step;
		pthread_barrier_wait(&stepped); /* guilty */
	}
	return NULL;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 3500);
	uint64_t total = 0;

	steps = passes;
	for (int i = 0; i < SITES; i++)
		lattice[i] = i;
	pthread_barrier_init(&stepped, NULL, TEAM);
	run_threads(TEAM, evolve);
	total = lattice[5] + (uint64_t)lattice[SITES - 5];
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
