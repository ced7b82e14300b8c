/* Takes the first job of a queue by moving all the others down. The fix is a ring.
 *
 * fault: redundant-copy in rotate
 * build: clang -O2
 * twin-size: 5100000
 */
#include "../workload.h"

enum {
	JOBS = 4096
};

struct job {
	uint32_t id, state, slices, owner;
};

static struct job queue[JOBS];

/* Gives the first job a time slice and puts it last. */
SEPARATE static uint32_t rotate(void)
{
#ifdef FIXED
	static unsigned head;
	struct job *job = &queue[head++ % JOBS];
#else
	struct job first = queue[0], *job = &queue[JOBS - 1];

	memmove(queue, queue + 1, (JOBS - 1) * sizeof(*queue)); /* guilty */
	*job = first;
#endif
	job->state = digest(job->state + job->id, 20);
	job->slices++;
	return job->state;
}

int main(int argc, char **argv)
{
	long slices = size_argument(argc, argv, 810000);
	uint64_t total = 0;

	for (uint32_t i = 0; i < JOBS; i++)
		queue[i] = (struct job){ .id = i, .owner = i % 12 };
	for (long slice = 0; slice < slices; slice++)
		total += rotate();
	printf("%lu\n", total);
	return 0;
}
