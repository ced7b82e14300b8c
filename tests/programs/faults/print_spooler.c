/* Six threads render pages and spin until it is their turn to print, on fewer cores.
 * The fix sleeps on a condition variable.
 *
 * fault: spin-wait in await_turn
 * build: clang -O2
 * twin-size: 420
 */
#include "../workload.h"
#include <stdatomic.h>

enum {
	RENDERERS = 6
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t printed = PTHREAD_COND_INITIALIZER;
static atomic_long next_page;
static long pages;
static uint32_t printout;

SEPARATE static void await_turn(long page)
{
#ifdef FIXED
	pthread_mutex_lock(&lock);
	while (next_page != page)
		pthread_cond_wait(&printed, &lock);
	pthread_mutex_unlock(&lock);
#else
	while (next_page != page) /* guilty */
		continue;
#endif
}

static void *renderer(void *index)
{
	for (long page = (long)index; page < pages; page += RENDERERS) {
		uint32_t raster = digest(page, 300000);

		await_turn(page);
		pthread_mutex_lock(&lock);
		printout = printout * 31 + raster;
		next_page++;
		pthread_mutex_unlock(&lock);
		pthread_cond_broadcast(&printed);
	}
	return NULL;
}

int main(int argc, char **argv)
{
	pages = size_argument(argc, argv, 80);
	run_threads(RENDERERS, renderer);
	printf("%u\n", printout);
	return 0;
}
