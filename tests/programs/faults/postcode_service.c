/* Asks a service thread for one postcode at a time and sleeps until it answers.
 * The fix asks for thousands at once.
 *
 * fault: context-switches in look_up or serve
 * build: gcc -O2
 * twin-size: 1100000
 */
#include "../workload.h"
#include <semaphore.h>

#ifdef FIXED
enum {
	BATCH = 8192
};
#else
enum {
	BATCH = 1
};
#endif

static sem_t asked, answered;
static uint32_t codes[BATCH];
static long pending;

SEPARATE static void *serve(void *unused)
{
	while (!sem_wait(&asked) && pending) { /* guilty */
		for (long i = 0; i < pending; i++)
			codes[i] = digest(codes[i], 60);
		sem_post(&answered); /* guilty */
	}
	return unused;
}

SEPARATE static void look_up(long count)
{
	pending = count;
	sem_post(&asked); /* guilty */
	if (count)
		sem_wait(&answered); /* guilty */
}

int main(int argc, char **argv)
{
	long addresses = size_argument(argc, argv, 60000), total = 0;
	pthread_t service;

	require(!sem_init(&asked, 0, 0) && !sem_init(&answered, 0, 0), "sem_init");
	require(!pthread_create(&service, NULL, serve, NULL), "pthread_create");
	for (long first = 0; first < addresses; first += BATCH) {
		long count = addresses - first < BATCH ? addresses - first : BATCH;

		for (long i = 0; i < count; i++)
			codes[i] = first + i;
		look_up(count);
		for (long i = 0; i < count; i++)
			total += codes[i];
	}
	look_up(0);
	pthread_join(service, NULL);
	printf("%ld\n", total);
	return 0;
}
