/* Four threads file latencies in one histogram. The fix counts privately and merges once.
 *
 * fault: lock-contention in file_latencies
 * build: gcc -O2
 * twin-size: 12000
 */
#include "../workload.h"

enum {
	THREADS = 4,
	BUCKETS = 256,
	BATCH = 1000
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t histogram[BUCKETS];
static long batches;

static unsigned bucket_of(uint32_t request)
{
	return digest(request, 2) >> 24;
}

static void *file_latencies(void *index)
{
	uint64_t seed = (uint64_t)index;
#ifdef FIXED
	uint64_t mine[BUCKETS] = { 0 };

	for (long i = 0; i < batches * BATCH; i++)
		mine[bucket_of(random_next(&seed))]++;
	pthread_mutex_lock(&lock);
	for (int bucket = 0; bucket < BUCKETS; bucket++)
		histogram[bucket] += mine[bucket];
	pthread_mutex_unlock(&lock);
#else
	for (long i = 0; i < batches * BATCH; i++) {
		pthread_mutex_lock(&lock); /* guilty */
		histogram[bucket_of(random_next(&seed))]++;
		pthread_mutex_unlock(&lock);
	}
#endif
	return NULL;
}

int main(int argc, char **argv)
{
	uint64_t weighted = 0;

	batches = size_argument(argc, argv, 1300);
	run_threads(THREADS, file_latencies);
	for (int bucket = 0; bucket < BUCKETS; bucket++)
		weighted += histogram[bucket] * bucket;
	printf("%lu\n", weighted);
	return 0;
}
