/* Two threads take large jobs from a queue under a lock that they seldom meet at.
 *
 * fault: none
 * build: clang -O2
 */
#include "../workload.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static long next_job, jobs;
static uint64_t total;

/* Hands in the last result and returns the next job, or -1. */
static long exchange(uint32_t result)
{
	pthread_mutex_lock(&lock);
	long job = next_job < jobs ? next_job++ : -1;
	total += result;
	pthread_mutex_unlock(&lock);
	return job;
}

static void *work(void *unused)
{
	uint32_t result = 0;

	for (long job; (job = exchange(result)) >= 0;)
		result = digest(job, 50000 + job % 7 * 10000);
	return unused;
}

int main(int argc, char **argv)
{
	jobs = size_argument(argc, argv, 3000);
	run_threads(2, work);
	printf("%lu\n", total);
	return 0;
}
