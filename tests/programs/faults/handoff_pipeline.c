/* A producer hands over one item and waits for the consumer to take it. The fix hands over many.
 *
 * fault: context-switches in produce or consume
 * build: gcc -O2
 * twin-size: 560000
 */
#include "../workload.h"
#include <semaphore.h>

#ifdef FIXED
enum {
	BATCH = 4000
};
#else
enum {
	BATCH = 1
};
#endif

static sem_t empty, full;
static uint32_t slots[BATCH];
static uint64_t total;
static long items;

static void *produce(void *unused)
{
	for (long first = 0; first < items; first += BATCH) {
		sem_wait(&empty); /* guilty */
		for (long i = 0; i < BATCH; i++)
			slots[i] = first + i;
		sem_post(&full); /* guilty */
	}
	return unused;
}

SEPARATE static void consume(void)
{
	for (long first = 0; first < items; first += BATCH) {
		sem_wait(&full); /* guilty */
		for (long i = 0; i < BATCH && first + i < items; i++)
			total += digest(slots[i], 100);
		sem_post(&empty); /* guilty */
	}
}

int main(int argc, char **argv)
{
	pthread_t producer;

	items = size_argument(argc, argv, 31000);
	sem_init(&empty, 0, 1);
	sem_init(&full, 0, 0);
	require(!pthread_create(&producer, NULL, produce, NULL), "pthread_create");
	consume();
	pthread_join(producer, NULL);
	printf("%lu\n", total);
	return 0;
}
