#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "kernels/support/chore.h"
#include "kernels/support/scratch.h"
#include "kernels/support/threads.h"

static const struct pathology words = {
	.name = "context-switches",
	.group = "threads",
	.headline = "threads sleep and wake each other for tiny pieces of work",
	.help = "hand over work in batches, deepen the queue, or do the small step in the same thread",
	.what = "Each item passes through a condition variable, semaphore, pipe, barrier or short "
		"sleep, and a thread goes to sleep every time.",
	.why = "Going to sleep and being woken takes 2 to 50 us in the scheduler, during which the "
	       "work stands still.",
	.leave = "Leave it when the items arrive one at a time and each needs an answer at once.",
	.before =
		"for (i = 0; i < n; i++) {\n\tsend(worker, &item[i], 1);\n\twait_for(worker);\n}\n",
	.after = "for (i = 0; i < n; i += 4096) {\n\tsend(worker, &item[i], MIN(4096, n - i));\n"
		 "\twait_for(worker);\n}\n",
	.flags = PATHOLOGY_BLOCKS,
};

enum {
	BATCH_STEPS = 1000000 /* of the chore, between a counter-case's hand-overs */
};

struct relay {
	struct team team;
	struct chore chore;
	uint64_t batch;
	pthread_barrier_t barrier;
	pthread_mutex_t mutex;
	struct mailbox {
		pthread_cond_t filled;
		unsigned letters;
		sem_t semaphore;
		int ends[2];
	} boxes[2];
};

static void *setup_for(const struct kernel_params *params, unsigned threads)
{
	struct relay *s = params->allocate(params, sizeof(*s));

	s->chore = chore_new(params, 50, 12000);
	s->batch = kernel_between(BATCH_STEPS / 2, 2 * BATCH_STEPS, params->size) / s->chore.steps;
	pthread_barrier_init(&s->barrier, NULL, threads);
	pthread_mutex_init(&s->mutex, NULL);
	for (size_t i = 0; i < 2; i++) {
		pthread_cond_init(&s->boxes[i].filled, NULL);
		sem_init(&s->boxes[i].semaphore, 0, 0);
	}
	return team_start(&s->team, params, threads) ? s : NULL;
}

static void *setup(const struct kernel_params *params)
{
	return setup_for(params, 2);
}

static void *setup_crowd(const struct kernel_params *params)
{
	return setup_for(params, team_usual_size(params) & ~1U);
}

/* With more threads than CPUs, a barrier's cost is oversubscription. */
static void *setup_within_cpus(const struct kernel_params *params)
{
	return team_usual_size(params) > params->cpus ? setup(params) : setup_crowd(params);
}

static void *setup_descriptors(const struct kernel_params *params)
{
	struct relay *s = setup(params);

	for (size_t i = 0; s && i < 2; i++)
		scratch_check(params->size < 0.6 ? pipe2(s->boxes[i].ends, O_CLOEXEC)
						 : socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC,
							      0, s->boxes[i].ends));
	return s;
}

static void teardown_descriptors(void *state)
{
	struct relay *s = state;

	team_stop(s);
	for (size_t i = 0; i < 4; i++)
		close(s->boxes[i / 2].ends[i % 2]);
}

enum channel {
	BY_CONDITION,
	BY_SEMAPHORE,
	BY_DESCRIPTOR,
};

PAIR_INLINE void post(struct relay *s, struct mailbox *box, enum channel channel)
{
	if (channel == BY_SEMAPHORE) {
		sem_post(&box->semaphore);
	} else if (channel == BY_DESCRIPTOR) {
		scratch_check(write(box->ends[1], &s->batch, sizeof(s->batch)));
	} else {
		pthread_mutex_lock(&s->mutex);
		box->letters++;
		pthread_cond_signal(&box->filled);
		pthread_mutex_unlock(&s->mutex);
	}
}

PAIR_INLINE void collect(struct relay *s, struct mailbox *box, enum channel channel)
{
	uint64_t letter;

	if (channel == BY_SEMAPHORE) {
		semaphore_take(&box->semaphore);
	} else if (channel == BY_DESCRIPTOR) {
		scratch_check(TEMP_FAILURE_RETRY(read(box->ends[0], &letter, sizeof(letter))));
	} else {
		pthread_mutex_lock(&s->mutex);
		while (!box->letters)
			pthread_cond_wait(&box->filled, &s->mutex);
		box->letters--;
		pthread_mutex_unlock(&s->mutex);
	}
}

/* Does one item or one batch, and returns how many items that was. */
PAIR_INLINE uint64_t work(const struct relay *s, uint64_t left, bool one)
{
	uint64_t items = one ? 1 : left < s->batch ? left : s->batch;

	KERNEL_KEEP(chore_do(&s->chore, left, items));
	return items;
}

/* Member 0 asks and member 1 answers. With batches, 0 works while it waits for the answer. */
PAIR_INLINE void converse(struct relay *s, unsigned id, uint64_t n, bool slow, enum channel channel)
{
	while (n) {
		if (id)
			collect(s, &s->boxes[1], channel);
		else if (!slow)
			post(s, &s->boxes[1], channel);
		n -= work(s, n, slow);
		if (id || slow)
			post(s, &s->boxes[!id], channel);
		if (!id)
			collect(s, &s->boxes[0], channel);
	}
}

TEAM_PAIR(relay, condition)
{
	converse(s, id, n, slow, BY_CONDITION);
}

TEAM_PAIR(relay, semaphores)
{
	converse(s, id, n, slow, BY_SEMAPHORE);
}

TEAM_PAIR(relay, descriptors)
{
	converse(s, id, n, slow, BY_DESCRIPTOR);
}

TEAM_PAIR(relay, lockstep)
{
	while (n) {
		n -= work(s, n, slow);
		pthread_barrier_wait(&s->barrier);
	}
}

TEAM_PAIR(relay, naps)
{
	while (n) {
		n -= work(s, n, slow);
		nanosleep(&(struct timespec){ .tv_nsec = 1000 }, NULL);
	}
}

/* Signals that find nobody asleep. */
TEAM_ALIKE(relay, unheard)
{
	for (; n; n--) {
		KERNEL_KEEP(chore_do(&s->chore, n, 16));
		pthread_cond_signal(&s->boxes[id].filled);
	}
}

/* A queue so deep that the consumer, which is the slower, never finds it empty. */
TEAM_ALIKE(relay, deep_queue)
{
	size_t items = 1 + 20000 / s->chore.steps;

	for (; n; n--) {
		if (id)
			collect(s, s->boxes, BY_SEMAPHORE);
		else
			post(s, s->boxes, BY_SEMAPHORE);
		KERNEL_KEEP(chore_do(&s->chore, n, items + id * items / 32));
	}
}

static const struct kernel_family families[] = {
	{ "condition", setup, PAIR_OF(condition), team_stop },
	{ "semaphores", setup, PAIR_OF(semaphores), team_stop },
	{ "descriptors", setup_descriptors, PAIR_OF(descriptors), teardown_descriptors,
	  .also = "small-syscalls" },
	{ "lockstep", setup_within_cpus, PAIR_OF(lockstep), team_stop },
	{ "naps", setup_crowd, PAIR_OF(naps), team_stop },
	{ "unheard", setup, .fast = unheard_fast, team_stop },
	{ "deep-queue", setup, .fast = deep_queue_fast, team_stop },
};

KERNEL_REGISTER(words, families);
