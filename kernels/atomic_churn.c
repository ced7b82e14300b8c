#include <stdatomic.h>
#include <stdlib.h>

#include "kernels/support/chore.h"
#include "kernels/support/threads.h"

static const struct pathology words = {
	.name = "atomic-churn",
	.group = "threads",
	.headline = "a hot loop pays for atomics or locks that no other thread wants",
	.help = "borrow instead of copying a `shared_ptr` or `Arc`, count in a local variable, or lock "
		"once around the loop",
	.what = "Each small step takes a lock, changes a reference count or updates an atomic "
		"variable, on data that only this thread is using.",
	.why = "An atomic update takes 8 to 20 cycles even with no rival, waits for earlier stores, "
	       "and keeps the compiler from holding values in registers. A lock needs two.",
	.leave =
		"Leave it when another thread may use the data at any moment, and must not wait for "
		"a whole batch.",
	.before = "double area(std::shared_ptr<Shape> shape);\n",
	.after = "double area(const Shape &shape);\n",
};

enum {
	ITEMS = CHORE_WORDS, /* in a unit */
	OBJECTS = 256,
};

/* An atomic variable, and the plain one that the counter-case has in its place. */
struct count {
	atomic_ulong atomic;
	uint64_t plain;
};

struct store {
	struct team team;
	struct chore chore;
	unsigned filler;
	size_t objects; /* in use */
	struct shelf {
		alignas(TEAM_APART) pthread_mutex_t mutex;
		pthread_rwlock_t rwlock;
		atomic_bool taken;
		struct object {
			struct count count;
			_Atomic double weight;
			uint64_t value;
		} objects[OBJECTS];
	} shelves[2];
};

static void *do_nothing(void *argument)
{
	return argument;
}

static void *setup(const struct kernel_params *params)
{
	struct store *s = params->allocate(params, sizeof(*s));

	s->chore = chore_new(params, 200, 600);
	s->filler = params->filler / 8; /* more would hide the fault where atomics are quick */
	s->objects = kernel_between(16, OBJECTS, params->size);
	for (struct shelf *shelf = s->shelves; shelf < s->shelves + 2; shelf++) {
		pthread_mutex_init(&shelf->mutex, NULL);
		pthread_rwlock_init(&shelf->rwlock, NULL);
		for (size_t i = 0; i < OBJECTS; i++) {
			shelf->objects[i].count.atomic = 1;
			shelf->objects[i].value = s->chore.words[i];
		}
	}
	/* glibc's locks use no atomic instruction until a process has had a second thread. */
	pthread_join(thread_start(NULL, do_nothing, NULL), NULL);
	return s;
}

static void *setup_team(const struct kernel_params *params)
{
	struct store *s = setup(params);

	return team_start(&s->team, params, 2) ? s : NULL;
}

PAIR_INLINE struct object *pick(const struct store *s, struct shelf *shelf, size_t i)
{
	return &shelf->objects[(uint64_t)s->chore.words[i % ITEMS] * s->objects >> 32];
}

PAIR_INLINE void retain(struct object *object)
{
	atomic_fetch_add_explicit(&object->count.atomic, 1, memory_order_relaxed);
}

PAIR_INLINE void release(struct object *object)
{
	if (atomic_fetch_sub_explicit(&object->count.atomic, 1, memory_order_acq_rel) == 1)
		abort();
}

PAIR_INLINE void count_add(struct count *count, uint64_t amount, bool atomic)
{
	if (atomic)
		atomic_fetch_add_explicit(&count->atomic, amount, memory_order_relaxed);
	else
		count->plain += amount;
}

PAIR(store, handles)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < ITEMS; i++) {
		struct object *object = pick(s, s->shelves, i);

		if (slow)
			retain(object);
		sum += object->value >> 3;
		kernel_filler(sum, filler);
		if (slow)
			release(object);
	}
	KERNEL_KEEP(sum);
}

KERNEL_FUNCTION uint64_t compare_owned(struct object *left, struct object *right)
{
	retain(left);
	retain(right);

	uint64_t order = left->value < right->value;

	release(right);
	release(left);
	return order;
}

/* Smart pointers passed by value. */
PAIR(store, arguments)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < ITEMS; i++) {
		struct object *left = pick(s, s->shelves, i), *right = pick(s, s->shelves, i + 1);

		sum += slow ? compare_owned(left, right) : left->value < right->value;
		kernel_filler(sum, filler * 2);
	}
	KERNEL_KEEP(sum);
}

PAIR(store, metrics)
{
	struct object *totals = s->shelves[1].objects;
	uint64_t bytes = 0, odd = 0;

	for (size_t i = 0; i < ITEMS; i++) {
		uint64_t value = pick(s, s->shelves, i)->value;

		if (slow) {
			totals[0].count.atomic++;
			totals[1].count.atomic += value >> 20;
			totals[2].count.atomic += value & 1;
		} else {
			bytes += value >> 20;
			odd += value & 1;
		}
		kernel_filler(value, filler);
	}
	KERNEL_KEEP(bytes ^ odd);
}

PAIR_INLINE void update_each(struct store *s, struct shelf *shelf, bool lock_each, unsigned filler)
{
	if (!lock_each)
		pthread_mutex_lock(&shelf->mutex);
	for (size_t i = 0; i < ITEMS; i++) {
		if (lock_each)
			pthread_mutex_lock(&shelf->mutex);
		pick(s, shelf, i)->value += i;
		kernel_filler(i, filler);
		if (lock_each)
			pthread_mutex_unlock(&shelf->mutex);
	}
	if (!lock_each)
		pthread_mutex_unlock(&shelf->mutex);
}

PAIR(store, guarded_updates)
{
	update_each(s, s->shelves, slow, filler * 2);
}

TEAM_PAIR(store, own_mutexes)
{
	for (; n; n--)
		update_each(s, &s->shelves[id], slow, s->filler);
}

PAIR(store, guarded_reads)
{
	uint64_t random = s->objects, sum = 0;

	for (size_t i = 0; i < ITEMS; i++) {
		if (slow || !i)
			pthread_rwlock_rdlock(&s->shelves->rwlock);
		sum += s->shelves->objects[kernel_random(&random) % OBJECTS].value;
		kernel_filler(sum, filler);
		if (slow || i + 1 == ITEMS)
			pthread_rwlock_unlock(&s->shelves->rwlock);
	}
	KERNEL_KEEP(sum);
}

/* A lock whose quick path is inline, as in Rust and Go. */
PAIR(store, inline_lock)
{
	struct shelf *shelf = s->shelves;

	for (size_t i = 0; i < ITEMS; i++) {
		while (slow && atomic_exchange_explicit(&shelf->taken, true, memory_order_acquire))
			thread_pause();
		pick(s, shelf, i)->value ^= i;
		kernel_filler(i, filler);
		if (slow && !atomic_exchange_explicit(&shelf->taken, false, memory_order_release))
			abort();
	}
}

PAIR(store, real_bins)
{
	for (size_t i = 0; i < ITEMS; i++) {
		_Atomic double *bin = &pick(s, s->shelves, i)->weight;
		double seen = atomic_load_explicit(bin, memory_order_relaxed);

		while (slow && !atomic_compare_exchange_weak(bin, &seen, seen + 0.25))
			continue;
		if (!slow)
			atomic_store_explicit(bin, seen + 0.25, memory_order_relaxed);
	}
}

TEAM_PAIR(store, own_histograms)
{
	for (; n; n--)
		for (size_t i = 0; i < ITEMS; i++) {
			struct object *object = pick(s, &s->shelves[id], i);

			count_add(&object->count, 1, slow);
			count_add(&s->shelves[id].objects[i % OBJECTS].count, object->value, slow);
		}
}

/* random() locks its state. */
PAIR(store, library_lock)
{
	uint64_t own = s->objects, sum = 0;

	for (size_t i = 0; i < ITEMS; i++) {
		sum += s->chore.words[(slow ? (uint64_t)random() : kernel_random(&own)) % ITEMS];
		kernel_filler(sum, filler);
	}
	KERNEL_KEEP(sum);
}

ALIKE(store, lock_per_job)
{
	for (size_t i = 0; i < 16; i++) {
		pthread_mutex_lock(&s->shelves->mutex);
		pick(s, s->shelves, i)->value = chore_do(&s->chore, i, 2);
		pthread_mutex_unlock(&s->shelves->mutex);
	}
}

ALIKE(store, handle_per_job)
{
	for (size_t i = 0; i < 16; i++) {
		struct object *object = pick(s, s->shelves, i);

		retain(object);
		KERNEL_KEEP(chore_do(&s->chore, object->value, 1));
		release(object);
	}
}

/* Counts that are not atomic, as in Rust's Rc. */
ALIKE(store, plain_counts)
{
	uint64_t random = s->objects;

	for (size_t i = 0; i < ITEMS; i++) {
		struct object *object = pick(s, s->shelves, i);

		object->count.plain++;
		KERNEL_KEEP(object->value + kernel_random(&random));
		kernel_filler(i, filler);
		object->count.plain--;
	}
}

static const struct kernel_family families[] = {
	{ "handles", setup, PAIR_OF(handles) },
	{ "arguments", setup, PAIR_OF(arguments) },
	{ "metrics", setup, PAIR_OF(metrics) },
	{ "guarded-updates", setup, PAIR_OF(guarded_updates) },
	{ "own-mutexes", setup_team, PAIR_OF(own_mutexes), team_stop },
	{ "guarded-reads", setup, PAIR_OF(guarded_reads) },
	{ "inline-lock", setup, PAIR_OF(inline_lock) },
	{ "real-bins", setup, PAIR_OF(real_bins) },
	{ "own-histograms", setup_team, PAIR_OF(own_histograms), team_stop },
	{ "library-lock", setup, PAIR_OF(library_lock), .also = "call-overhead" },
	{ "lock-per-job", setup, .fast = lock_per_job_fast },
	{ "handle-per-job", setup, .fast = handle_per_job_fast },
	{ "plain-counts", setup, .fast = plain_counts_fast },
};

KERNEL_REGISTER(words, families);
