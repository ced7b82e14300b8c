/* Four tellers work on their own branches' accounts under the bank's one mutex. The fix has a
 * mutex for each branch.
 *
 * fault: lock-contention in teller
 * build: gcc -O2
 * twin-size: 1800
 */
#include "../workload.h"

enum {
	TELLERS = 4,
	ACCOUNTS = 512,
	BATCH = 1000
};

static struct branch {
	_Alignas(128) pthread_mutex_t lock;
	uint32_t balance[ACCOUNTS];
} branches[TELLERS];

static long batches;

static void pay_interest(uint32_t *balance, uint32_t bonus)
{
	for (int i = 0; i < ACCOUNTS; i++)
		balance[i] += (balance[i] >> 12) + bonus;
}

SEPARATE static void *teller(void *index)
{
	struct branch *mine = &branches[(long)index];
#ifdef FIXED
	pthread_mutex_t *lock = &mine->lock;
#else
	pthread_mutex_t *lock = &branches[0].lock;
#endif
	for (long job = 0; job < batches * BATCH; job++) {
		pthread_mutex_lock(lock); /* guilty */
		pay_interest(mine->balance, job % 3);
		pthread_mutex_unlock(lock); /* guilty */
	}
	return NULL;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 320);
	uint64_t total = 0;

	batches = passes;
	for (int i = 0; i < TELLERS; i++)
		pthread_mutex_init(&branches[i].lock, NULL);
	run_threads(TELLERS, teller);
	for (int i = 0; i < TELLERS; i++)
		total += branches[i].balance[i];
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
