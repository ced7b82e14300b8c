/* The idle threads of a pool poll for work and crowd out the one that has some.
 * The fix makes them sleep on a semaphore.
 *
 * fault: spin-wait in await_job
 * build: gcc -O2
 * twin-size: 3600
 */
#include "../workload.h"
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

static sem_t posted;
static atomic_long jobs;
static atomic_uint result;
static long pool_size, pages;

SEPARATE static void await_job(void)
{
#ifdef FIXED
	require(!sem_wait(&posted), "sem_wait");
#else
	while (atomic_load(&jobs) == 0) /* guilty */
		continue;
#endif
}

SEPARATE static void lay_out_document(void)
{
	for (long page = 0; page < pages; page++)
		result += digest(page, 20000);
	jobs = pool_size;
	for (long i = 0; i < pool_size; i++)
		sem_post(&posted);
}

static void *work(void *index)
{
	if (!index)
		lay_out_document();
	else
		await_job();
	result += digest((uint32_t)(long)index, 1000);
	return NULL;
}

int main(int argc, char **argv)
{
	long cores = sysconf(_SC_NPROCESSORS_ONLN);

	pages = size_argument(argc, argv, 1800);
	pool_size = cores < 80 ? 3 * cores : 240;
	sem_init(&posted, 0, 0);
	run_threads(pool_size, work);
	printf("%u\n", result);
	return 0;
}
