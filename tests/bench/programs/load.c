/* load KIND SIZE [THREADS]: one kind of work, shared among threads. SIZE is about a millisecond. */
#include <fcntl.h>
#include <unistd.h>

#include "base/clock.h"
#include "tests/programs/workload.h"

enum {
	TABLE_WORDS = 16 << 20,
	CACHED_WORDS = 32 << 10,
	PASSES = 101,
};

static long share;
static volatile uint64_t result;

static void *compute(void *index)
{
	for (long i = 0; i < share; i++)
		result = digest((uint32_t)(i + (long)index), 240000);
	return NULL;
}

/* Each load's address depends on the one before, in a table of 128 MiB. */
static void *memory(void *index)
{
	uint64_t *table = malloc(TABLE_WORDS * sizeof(*table)), state = (uint64_t)index, last = 0;

	require(table != NULL, "malloc");
	for (size_t i = 0; i < TABLE_WORDS; i++)
		table[i] = i;
	for (long i = 0; i < share * 6000; i++)
		last = table[(last + random_next(&state)) % TABLE_WORDS];
	result = last;
	free(table);
	return NULL;
}

static void *syscalls(void *index)
{
	int fd = open("/dev/zero", O_RDWR);
	char byte;

	require(fd >= 0, "open");
	for (long i = 0; i < share * 3200; i++)
		require(read(fd, &byte, 1) == 1 && write(fd, &byte, 1) == 1, "read and write");
	close(fd);
	return index;
}

/* Watches the clock until it has had `share` milliseconds to itself. Its run time is that plus
 * every interruption, whatever the CPU's speed, so it shows slowdowns that noise would hide. */
static void *steady(void *index)
{
	const double interruption = 1e-6;
	double had = 0, before = clock_seconds();

	while (had < (double)share * 1e-3) {
		double now = clock_seconds();

		had += now - before < interruption ? now - before : 0;
		before = now;
	}
	return index;
}

static int compare_seconds(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

/* Passes over a table that fits the L2 cache, for `share` milliseconds. Prints its time over what
 * the passes would have taken if each were the median of those around it. That counts interruptions
 * and the refilling of the cache after them, but no drift in the CPU's speed. */
static void *cached(void *index)
{
	volatile uint64_t *table = malloc(CACHED_WORDS * sizeof(*table));
	double passes[PASSES], undisturbed = 0, started = clock_seconds(), before = started;

	require(table != NULL, "malloc");
	for (size_t i = 0; i < CACHED_WORDS; i++)
		table[i] = i;
	for (size_t at = 0; before - started < (double)share * 1e-3;) {
		for (size_t pass = 0; pass < PASSES; pass++) {
			for (size_t i = 0; i < CACHED_WORDS / 8; i++)
				at = (table[at] * 5 + 8) % CACHED_WORDS; /* each line once */
			passes[pass] = clock_seconds() - before;
			before += passes[pass];
		}
		qsort(passes, PASSES, sizeof(*passes), compare_seconds);
		undisturbed += passes[PASSES / 2] * PASSES;
	}
	printf("%.6f\n", (before - started) / undisturbed);
	free((void *)table);
	return index;
}

static void *nothing(void *unused)
{
	return unused;
}

/* Prints the mean time to start and join one of `share` threads. */
static void *starts(void *index)
{
	double started = clock_seconds();

	for (long i = 0; i < share; i++)
		run_threads(1, nothing);
	printf("%.9f\n", (clock_seconds() - started) / (double)share);
	return index;
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void *(*work)(void *);
	} kinds[] = { { "compute", compute }, { "memory", memory }, { "syscalls", syscalls },
		      { "steady", steady },   { "cached", cached }, { "starts", starts } };

	require(argc > 2, "usage: load KIND SIZE [THREADS]");

	long threads = size_argument(argc - 2, argv + 2, 1);

	share = (size_argument(argc - 1, argv + 1, 0) + threads - 1) / threads;
	for (size_t i = 0; i < sizeof(kinds) / sizeof(*kinds); i++) {
		if (strcmp(argv[1], kinds[i].name) != 0)
			continue;
		if (threads > 1)
			run_threads(threads, kinds[i].work);
		else
			kinds[i].work(NULL);
		return 0;
	}
	require(0, "KIND is compute, memory, syscalls, steady, cached or starts");
}
