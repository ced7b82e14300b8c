/* Sends sums to a worker thread a microsecond's worth at a time, with a semaphore each way. The
 * fix sends a whole sheet.
 *
 * fault: context-switches in ask or answer
 * build: gcc -O2
 * twin-size: 600
 */
#include "../workload.h"
#include <semaphore.h>

enum {
	SUMS = 1000000
};
#ifdef FIXED
enum {
	AT_ONCE = SUMS
};
#else
enum {
	AT_ONCE = 1000
};
#endif
static sem_t asked, answered;
static uint32_t amounts[SUMS], taxed[SUMS];
static long sheets;

SEPARATE static void answer(void)
{
	for (int first = 0; first < SUMS; first += AT_ONCE) {
		sem_wait(&asked); /* guilty */
		for (int i = first; i < first + AT_ONCE; i++)
			taxed[i] += amounts[i] * 119 / 100;
		sem_post(&answered); /* guilty */
	}
}

SEPARATE static void ask(void)
{
	for (int first = 0; first < SUMS; first += AT_ONCE) {
		sem_post(&asked);    /* guilty */
		sem_wait(&answered); /* guilty */
	}
}

static void *work(void *index)
{
	for (long sheet = 0; sheet < sheets; sheet++)
		(index ? answer : ask)();
	return NULL;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 35);
	uint64_t seed = 949, total = 0;

	sheets = passes;
	for (int i = 0; i < SUMS; i++)
		amounts[i] = random_below(&seed, 10000);
	sem_init(&asked, 0, 0);
	sem_init(&answered, 0, 0);
	run_threads(2, work);
	total = taxed[SUMS - 1];
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
