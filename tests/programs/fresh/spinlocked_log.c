/* Many threads compress pages into a log under a home-made spin lock, and spin while its holder is
 * off the CPU. The fix is a mutex.
 *
 * fault: spin-wait in acquire or append_pages
 * build: gcc -O3 -march=native
 * twin-size: 14000
 */
#include "../workload.h"
#include <stdatomic.h>

enum {
	WORDS = 30000,
	WRITERS = 8
};

static uint32_t journal[WORDS];
static long pages;
#ifdef FIXED
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
#else
static atomic_flag lock = ATOMIC_FLAG_INIT;
#endif

SEPARATE static void acquire(void)
{
#ifdef FIXED
	pthread_mutex_lock(&lock);
#else
	while (atomic_flag_test_and_set(&lock)) /* guilty */
		continue;
#endif
}

static void release(void)
{
#ifdef FIXED
	pthread_mutex_unlock(&lock);
#else
	atomic_flag_clear(&lock);
#endif
}

SEPARATE static void fold_in(uint32_t page)
{
	for (int i = 0; i < WORDS; i++)
		journal[i] += (i * page) >> 3;
}

SEPARATE static void *append_pages(void *unused)
{
	for (long page = 0; page < pages; page++) {
		acquire();
		fold_in(page);
		release();
	}
	return unused;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 11000);
	uint64_t total = 0;

	pages = passes;
	run_threads(WRITERS, append_pages);
	total = journal[777];
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
