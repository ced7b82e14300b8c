#include <stdio.h>
#include <stdlib.h>

#include "kernels/support/chore.h"
#include "kernels/support/threads.h"

static const struct pathology words = {
	.name = "lock-contention",
	.group = "threads",
	.headline = "threads queue for one lock",
	.help = "take the lock less often and hold it for less: work on private data and merge, or "
		"split the lock",
	.what = "Several threads want the same mutex, read-write lock or locked library object "
		"(such as `rand` or one `FILE`) at the same time.",
	.why = "Only one of them runs at a time. The others sleep in the kernel and must be woken, "
	       "and the lock's cache line moves with each turn, so more threads can be slower "
	       "than one.",
	.leave = "Leave it when the lock guards something that is serial anyway, such as a device.",
	.before =
		"for (i = 0; i < n; i++) {\n\tlock(&m);\n\ttotal += score(i);\n\tunlock(&m);\n}\n",
	.after = "for (i = 0; i < n; i++)\n\tmine += score(i);\nlock(&m);\ntotal += mine;\n"
		 "unlock(&m);\n",
	.flags = PATHOLOGY_BLOCKS,
};

enum {
	ITEMS = 128, /* in a unit */
	SLOTS = 2048,
};

struct guarded {
	struct team team;
	struct chore chore;
	size_t slots, hold;
	FILE *log;
	struct shard {
		alignas(TEAM_APART) pthread_mutex_t mutex;
		pthread_rwlock_t rwlock;
		sem_t semaphore;
		uint64_t total, table[SLOTS];
	} shards[TEAM_MAX];
};

static void *setup(const struct kernel_params *params)
{
	struct guarded *s = params->allocate(params, sizeof(*s));

	s->chore = chore_new(params, 2, 60);
	s->slots = kernel_between(32, SLOTS, params->size);
	s->hold = kernel_between(ITEMS, 32 * ITEMS, params->size);
	for (size_t i = 0; i < TEAM_MAX; i++) {
		pthread_mutex_init(&s->shards[i].mutex, NULL);
		pthread_rwlock_init(&s->shards[i].rwlock, NULL);
		sem_init(&s->shards[i].semaphore, 0, 1);
	}
	return team_start(&s->team, params, team_usual_size(params)) ? s : NULL;
}

static void *setup_log(const struct kernel_params *params)
{
	struct guarded *s = setup(params);

	if (!s)
		return NULL;
	s->log = fopen("/dev/null", "we");
	if (s->log)
		return s;
	team_stop(s);
	return NULL;
}

static void teardown_log(void *state)
{
	team_stop(state);
	fclose(((struct guarded *)state)->log);
}

PAIR_INLINE void add_locked(struct shard *shard, uint64_t amount)
{
	pthread_mutex_lock(&shard->mutex);
	shard->total += amount;
	pthread_mutex_unlock(&shard->mutex);
}

PAIR_INLINE uint64_t *cell(const struct guarded *s, struct shard *shard, uint64_t key)
{
	return &shard->table[(key * 0x9e3779b97f4a7c15 >> 32) * s->slots >> 32];
}

TEAM_PAIR(guarded, total)
{
	uint64_t mine = 0;

	for (uint64_t i = 0; i < n * ITEMS; i++) {
		if (slow)
			add_locked(s->shards, chore_do(&s->chore, i, 1));
		else
			mine += chore_do(&s->chore, i, 1);
	}
	add_locked(s->shards, mine);
}

TEAM_PAIR(guarded, table)
{
	struct shard *shard = &s->shards[slow ? 0 : id];

	for (uint64_t i = 0; i < n * ITEMS; i++) {
		uint64_t key = chore_do(&s->chore, i, 1) + id;

		pthread_mutex_lock(&shard->mutex);
		++*cell(s, shard, key);
		*cell(s, shard, ~key) ^= key;
		pthread_mutex_unlock(&shard->mutex);
	}
}

TEAM_PAIR(guarded, long_hold)
{
	struct shard *shard = s->shards;

	for (; n; n--) {
		if (slow) {
			pthread_mutex_lock(&shard->mutex);
			shard->total += chore_do(&s->chore, n, s->hold);
			pthread_mutex_unlock(&shard->mutex);
		} else {
			add_locked(shard, chore_do(&s->chore, n, s->hold));
		}
		KERNEL_KEEP(chore_do(&s->chore, n, s->hold / 16));
	}
}

TEAM_PAIR(guarded, cache)
{
	struct shard *shard = &s->shards[slow ? 0 : id];
	uint64_t found = 0;

	for (uint64_t i = 0; i < n * ITEMS; i++) {
		if (i % 4) {
			pthread_rwlock_rdlock(&shard->rwlock);
			found += *cell(s, shard, i) + chore_do(&s->chore, i, 2);
		} else {
			pthread_rwlock_wrlock(&shard->rwlock);
			*cell(s, shard, found) = chore_do(&s->chore, i, 4);
		}
		pthread_rwlock_unlock(&shard->rwlock);
	}
}

/* Jobs claimed one by one under a semaphore, against many at a time. */
TEAM_PAIR(guarded, job_list)
{
	struct shard *list = s->shards;
	uint64_t left = n * ITEMS;

	while (left) {
		uint64_t jobs = slow ? 1 : left < 4096 ? left : 4096, first;

		semaphore_take(&list->semaphore);
		first = list->total;
		list->total += jobs;
		sem_post(&list->semaphore);
		KERNEL_KEEP(chore_do(&s->chore, first, jobs));
		left -= jobs;
	}
}

TEAM_PAIR(guarded, library_random)
{
	uint64_t own = id, sum = 0;

	for (uint64_t i = 0; i < n * ITEMS; i++)
		sum += chore_do(&s->chore, slow ? (uint64_t)random() : kernel_random(&own), 1);
	KERNEL_KEEP(sum);
}

TEAM_PAIR(guarded, one_stream)
{
	uint64_t *buffer = s->shards[id].table;

	for (uint64_t i = 0; i < n * ITEMS; i++) {
		buffer[i % SLOTS] = chore_do(&s->chore, i, 1);
		if (slow)
			fwrite(&buffer[i % SLOTS], sizeof(*buffer), 1, s->log);
		else if (i % SLOTS == SLOTS - 1)
			fwrite(buffer, sizeof(*buffer), SLOTS, s->log);
	}
}

TEAM_ALIKE(guarded, own_lock)
{
	for (uint64_t i = 0; i < n * ITEMS; i++)
		add_locked(&s->shards[id], chore_do(&s->chore, i, 6));
}

TEAM_ALIKE(guarded, long_reads)
{
	for (; n; n--) {
		pthread_rwlock_rdlock(&s->shards->rwlock);
		KERNEL_KEEP(chore_do(&s->chore, *cell(s, s->shards, n), 8 * ITEMS));
		pthread_rwlock_unlock(&s->shards->rwlock);
	}
}

static const struct kernel_family families[] = {
	{ "shared-total", setup, PAIR_OF(total), team_stop },
	{ "one-table", setup, PAIR_OF(table), team_stop, .also = "atomic-churn" },
	{ "long-hold", setup, PAIR_OF(long_hold), team_stop },
	{ "rwlock-cache", setup, PAIR_OF(cache), team_stop, .also = "atomic-churn" },
	{ "job-list", setup, PAIR_OF(job_list), team_stop },
	{ "library-random", setup, PAIR_OF(library_random), team_stop },
	{ "one-stream", setup_log, PAIR_OF(one_stream), teardown_log, .also = "stream-overhead" },
	{ "own-lock", setup, .fast = own_lock_fast, team_stop, .also = "atomic-churn" },
	{ "long-reads", setup, .fast = long_reads_fast, team_stop },
};

KERNEL_REGISTER(words, families);
