/* Workers seal chained blocks in order, and each spins until its turn comes.
 * The fix sleeps on a condition variable.
 *
 * fault: spin-wait in await_turn or seal_blocks
 * build: gcc -O2
 * twin-size: 86
 */
#include "../workload.h"
#include <stdatomic.h>

enum {
	WORKERS = 4
};

static atomic_long turn;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t advanced = PTHREAD_COND_INITIALIZER;
static uint32_t chain;
static long blocks;

static void await_turn(long block)
{
#ifdef FIXED
	pthread_mutex_lock(&mutex);
	while (turn != block)
		pthread_cond_wait(&advanced, &mutex);
	pthread_mutex_unlock(&mutex);
#else
	while (turn != block) /* guilty */
		continue;
#endif
}

static void *seal_blocks(void *index)
{
	for (long block = (long)index; block < blocks; block += WORKERS) {
		await_turn(block);
		chain = digest(chain + block, 800000);
		pthread_mutex_lock(&mutex);
		turn++;
		pthread_cond_broadcast(&advanced);
		pthread_mutex_unlock(&mutex);
	}
	return NULL;
}

int main(int argc, char **argv)
{
	blocks = size_argument(argc, argv, 81);
	run_threads(WORKERS, seal_blocks);
	printf("%u\n", chain);
	return 0;
}
