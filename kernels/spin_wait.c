#include <sched.h>
#include <stdatomic.h>
#include <time.h>

#include "kernels/support/chore.h"
#include "kernels/support/threads.h"

static const struct pathology words = {
	.name = "spin-wait",
	.group = "threads",
	.headline = "a thread burns CPU time while it waits",
	.help = "sleep on a condition variable, semaphore or mutex, or give the waiting thread work",
	.what = "A loop polls a flag, a queue, a spin lock or the clock until something else happens.",
	.why = "The loop holds a core and does nothing. With more threads than cores it also delays "
	       "the very thread that it waits for.",
	.leave =
		"Leave it when waits last under a microsecond, or when a core is set aside to react "
		"at once.",
	.before = "while (!atomic_load(&ready))\n\t;\n",
	.after = "pthread_mutex_lock(&m);\nwhile (!ready)\n\tpthread_cond_wait(&changed, &m);\n"
		 "pthread_mutex_unlock(&m);\n",
};

struct waiters {
	struct team team;
	struct chore chore;
	size_t manner; /* of polling: 0 to 2 */
	alignas(TEAM_APART) atomic_ulong produced;
	alignas(TEAM_APART) atomic_ulong tail;
	atomic_bool taken;
	pthread_spinlock_t spinlock;
	sem_t ready;
	struct {
		alignas(TEAM_APART) uint64_t count;
	} consumed[TEAM_MAX];
};

static void *setup_for(const struct kernel_params *params, unsigned threads)
{
	struct waiters *s = params->allocate(params, sizeof(*s));

	s->chore = chore_new(params, 2000, 60000);
	s->manner = (size_t)(params->size * 2.99);
	pthread_spin_init(&s->spinlock, PTHREAD_PROCESS_PRIVATE);
	sem_init(&s->ready, 0, 0);
	return team_start(&s->team, params, threads) ? s : NULL;
}

static void *setup(const struct kernel_params *params)
{
	return setup_for(params, 2);
}

static void *setup_crowd(const struct kernel_params *params)
{
	return setup_for(params, team_usual_size(params));
}

/* With more threads than CPUs, the cost of spinning is oversubscription. */
static void *setup_within_cpus(const struct kernel_params *params)
{
	return team_usual_size(params) > params->cpus ? setup(params) : setup_crowd(params);
}

KERNEL_FUNCTION void await_flag(struct waiters *s, uint64_t item)
{
	while (atomic_load_explicit(&s->produced, memory_order_acquire) < item)
		continue;
}

KERNEL_FUNCTION void await_politely(struct waiters *s, uint64_t item)
{
	for (unsigned pauses = 1; s->produced < item; pauses += s->manner && pauses < 32)
		for (unsigned i = 0; i < pauses; i++)
			thread_pause();
}

KERNEL_FUNCTION void await_yielding(struct waiters *s, uint64_t item)
{
	for (size_t tries = 0; s->produced < item; tries++)
		if (tries >= s->manner * 50)
			sched_yield();
}

PAIR_INLINE bool queue_is_empty(struct waiters *s, uint64_t item)
{
	return s->produced - s->tail < item;
}

KERNEL_FUNCTION void await_queue(struct waiters *s, uint64_t item)
{
	uint64_t polls = 0;

	while (queue_is_empty(s, item) && !s->taken)
		polls++;
	KERNEL_KEEP(polls);
}

KERNEL_FUNCTION void await_with_timeout(struct waiters *s, uint64_t item)
{
	struct timespec now;

	do
		clock_gettime(CLOCK_MONOTONIC, &now);
	while (s->produced < item && now.tv_sec >= 0);
}

KERNEL_FUNCTION uint64_t work(const struct waiters *s, uint64_t seed, size_t times)
{
	return chore_do(&s->chore, seed, times);
}

/* Member 0 makes every item while the others poll; in the counter-case they all make items. */
PAIR_INLINE void produce(struct waiters *s, unsigned id, uint64_t n, bool slow,
			 void (*await)(struct waiters *s, uint64_t item))
{
	for (; n; n--) {
		if (!slow) {
			work(s, n, 1);
		} else if (id) {
			await(s, ++s->consumed[id].count);
		} else {
			work(s, n, s->team.size);
			s->produced++;
		}
	}
}

TEAM_PAIR(waiters, flag)
{
	produce(s, id, n, slow, await_flag);
}

TEAM_PAIR(waiters, back_off)
{
	produce(s, id, n, slow, await_politely);
}

TEAM_PAIR(waiters, yielding)
{
	produce(s, id, n, slow, await_yielding);
}

TEAM_PAIR(waiters, empty_queue)
{
	produce(s, id, n, slow, await_queue);
}

TEAM_PAIR(waiters, timeout)
{
	produce(s, id, n, slow, await_with_timeout);
}

KERNEL_FUNCTION void lock_spinning(struct waiters *s)
{
	if (s->manner == 0) {
		pthread_spin_lock(&s->spinlock);
		KERNEL_KEEP(s); /* no tail call: this function must stay on the stack */
		return;
	}
	while (atomic_exchange_explicit(&s->taken, true, memory_order_acquire))
		while (s->manner == 1 && s->taken)
			thread_pause();
}

TEAM_PAIR(waiters, spin_lock)
{
	for (; n; n--) {
		if (!slow)
			work(s, n, 1);
		lock_spinning(s);
		if (slow)
			work(s, n, 1);
		if (s->manner == 0)
			pthread_spin_unlock(&s->spinlock);
		else
			atomic_store_explicit(&s->taken, false, memory_order_release);
	}
}

TEAM_ALIKE(waiters, sleeping_consumer)
{
	for (; n; n--) {
		if (id) {
			semaphore_take(&s->ready);
		} else {
			work(s, n, 1 + 300000 / s->chore.steps);
			sem_post(&s->ready);
		}
	}
}

/* A tight loop of loads and compares, which gets somewhere. */
TEAM_ALIKE(waiters, scan)
{
	for (; n; n--)
		for (size_t i = 0; i < s->chore.steps && !s->taken; i++)
			KERNEL_KEEP(s->chore.words[s->chore.words[i % CHORE_WORDS] >> 22]);
}

/* Workers that keep everything in registers, and look at a flag to see whether to stop. */
TEAM_ALIKE(waiters, sampling)
{
	uint64_t random = id, hits = 0;

	for (uint64_t left = n * s->chore.steps; left && !s->taken; left--) {
		uint64_t bits = kernel_random(&random), x = bits >> 33, y = bits & INT32_MAX;

		hits += x * x + y * y < 1ULL << 62;
	}
	KERNEL_KEEP(hits);
}

static const struct kernel_family families[] = {
	{ "flag", setup, PAIR_OF(flag), team_stop, .guilty = KERNEL_GUILTY(await_flag) },
	{ "back-off", setup_within_cpus, PAIR_OF(back_off), team_stop,
	  .guilty = KERNEL_GUILTY(await_politely) },
	{ "yielding", setup_within_cpus, PAIR_OF(yielding), team_stop,
	  .guilty = KERNEL_GUILTY(await_yielding) },
	{ "empty-queue", setup_within_cpus, PAIR_OF(empty_queue), team_stop,
	  .guilty = KERNEL_GUILTY(await_queue) },
	{ "timeout", setup, PAIR_OF(timeout), team_stop,
	  .guilty = KERNEL_GUILTY(await_with_timeout), .also = "slow-instruction" },
	{ "spin-lock", setup, PAIR_OF(spin_lock), team_stop, .guilty = KERNEL_GUILTY(lock_spinning),
	  .also = "lock-contention" },
	{ "sleeping-consumer", setup, .fast = sleeping_consumer_fast, team_stop },
	{ "scan", setup_crowd, .fast = scan_fast, team_stop },
	{ "sampling", setup, .fast = sampling_fast, team_stop },
};

KERNEL_REGISTER(words, families);
