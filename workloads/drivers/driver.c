/* Runs one instance of a C template: sets it up, repeats its step and prints SECONDS UNITS. */
#include "prelude.h"

#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
	PAGE = 4096,
	HUGE_PAGE = 2 << 20
};

/* The generator appends these to this file. */
extern const struct instance *const instances[];
extern const size_t instance_count;

/* The clock is read about this often, so that reading it takes no noticeable time. */
static const double BATCH_SECONDS = 200e-6;

void *allocate(size_t bytes, bool huge)
{
	size_t alignment = huge ? HUGE_PAGE : PAGE;
	char *start = mmap(NULL, bytes + 2 * alignment, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (start == MAP_FAILED) {
		perror("mmap");
		exit(1);
	}
	start += -(uintptr_t)start % alignment;
	madvise(start, bytes + alignment, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
	return start;
}

u32 *permutation(size_t n)
{
	u32 *order;

	MAKE(order, n, (u32)i);
	for (size_t left = n; left > 1; left--) {
		u32 other = below(left);

		SWAP(order[left - 1], order[other]);
	}
	return order;
}

char *prose(size_t n)
{
	static const char characters[] =
		"eeeeettttaaaooiiinnsshhrrddlcumwfgypbvkTAIS17         ,.\n";
	char *text = NEW(char, n + 1);

	FILL(text, n, characters[below(sizeof(characters) - 1)]);
	return text;
}

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

int main(int argc, char **argv)
{
	size_t count = instance_count;
	size_t index = argc == 2 ? strtoul(argv[1], NULL, 10) : count;
	const char *wanted = getenv("ADVISE_SECONDS");
	double seconds = wanted ? strtod(wanted, NULL) : 1, elapsed = 0;
	long units = 0, batch = 1;

	if (index >= count) {
		fprintf(stderr, "usage: %s INSTANCE, a number below %zu\n", argv[0], count);
		return 2;
	}
	instances[index]->setup();
	KEEP(instances[index]->step()); /* maps the pages that only the step touches */

	double start = now();

	do {
		double before = elapsed;

		FOR(i, batch) KEEP(instances[index]->step());
		units += batch;
		elapsed = now() - start;
		if (elapsed - before < BATCH_SECONDS / 2)
			batch *= 2;
	} while (elapsed < seconds);
	printf("\n%.9f %ld\n", elapsed, units);
	fflush(stdout);
	_exit(0);
}
