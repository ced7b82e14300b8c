/* Watchers poll a flag until a render is done, and take the CPUs from it. The fix waits on a
 * semaphore.
 *
 * fault: spin-wait in watch
 * build: gcc -O3 -march=native
 * twin-size: 710000
 */
#include "../workload.h"
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
	PIXELS = 6000
};

static atomic_int finished;
static sem_t done;
static long frames, watchers;
static uint32_t canvas[PIXELS];

SEPARATE static void shade(uint32_t frame)
{
	for (int i = 0; i < PIXELS; i++)
		canvas[i] = (canvas[i] * 3 + (i ^ frame)) >> 2;
}

SEPARATE static void watch(void)
{
#ifdef FIXED
	require(!sem_wait(&done), "sem_wait");
#else
	while (!finished) /* guilty */
		continue;
#endif
}

static void *work(void *index)
{
	if (index) {
		watch();
		return NULL;
	}
	for (long frame = 0; frame < frames; frame++)
		shade(frame);
	finished = 1;
	for (int i = 0; i < watchers; i++)
		sem_post(&done);
	return NULL;
}

int main(int argc, char **argv)
{
	long passes = size_argument(argc, argv, 400000);
	uint64_t total = 0;

	long cores = sysconf(_SC_NPROCESSORS_ONLN);
	frames = passes;
	watchers = cores < 100 ? 2 * cores + 1 : 200;
	sem_init(&done, 0, 0);
	run_threads(watchers + 1, work);
	total = canvas[99];
	printf("%llu\n", (unsigned long long)total);
	return 0;
}
