#include <dlfcn.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

#include "kernels/support/chore.h"
#include "kernels/support/threads.h"

static const struct pathology words = {
	.name = "oversubscription",
	.group = "threads",
	.headline = "more threads are busy than there are CPUs, and they wait for each other",
	.help = "run one busy thread per CPU, counting every pool and process (`OMP_NUM_THREADS`, "
		"`OPENBLAS_NUM_THREADS`, `RAYON_NUM_THREADS`, `GOMAXPROCS`)",
	.what = "A pool is larger than the machine, or several pools or processes each take all of "
		"it, and the threads meet at barriers or hand work to each other.",
	.why = "Every step needs every thread to get a turn on a CPU. Each turn costs a switch, and a "
	       "thread that spins keeps out the one that it waits for.",
	.leave = "Leave it when the threads mostly wait for input, or work for long on their own.",
	.before = "for job in 1 2 3 4; do ./solve $job & done\n",
	.after = "for job in 1 2 3 4; do OMP_NUM_THREADS=$(($(nproc) / 4)) ./solve $job & done\n",
};

enum {
	PIECES = 48, /* of work for each CPU in a unit */
	MOST_THREADS = 1024,
	PATIENT_SPINS = 20000, /* outlast any wait for a thread that has a CPU */
	OMP_PAUSE_HARD = 2,
};

struct crowd;
typedef void (*crowd_function)(struct crowd *s, unsigned id);

/* The counter-case leaves all but the first `cpus` members asleep. Member 0 is the caller. */
struct crowd {
	struct chore chore;
	unsigned cpus, size, active;
	unsigned spins; /* before a waiter gives up its CPU */
	int home_cpu;
	uint64_t n;
	crowd_function function;
	sem_t placed, done;
	pthread_barrier_t barrier;
	pthread_mutex_t mutex;
	pthread_cond_t released;
	struct member {
		alignas(TEAM_APART) atomic_ulong step;
		sem_t from_left, from_right, go;
		struct crowd *crowd;
		pthread_t thread;
	} * members;
	struct {
		void *library;
		void (*parallel)(void (*region)(void *), void *data, unsigned threads,
				 unsigned flags);
		void (*barrier)(void);
		int (*thread_number)(void);
		int (*pause)(int kind);
	} omp;
	alignas(TEAM_APART) atomic_ulong arrivals;
	alignas(TEAM_APART) atomic_ulong step;
	atomic_uint sleepers;
};

static void *member_serve(void *argument)
{
	struct member *member = argument;
	struct crowd *s = member->crowd;
	unsigned id = member - s->members;

	thread_move(s->home_cpu, id);
	sem_post(&s->done);
	for (;;) {
		semaphore_take(&member->go);
		if (!s->function)
			return NULL;
		if (s->active == s->cpus) {
			thread_move(s->home_cpu, id);
			sem_post(&s->placed);
		}
		s->function(s, id);
		sem_post(&s->done);
	}
}

/* `per_cpu` divides PIECES, and so does each half of it. */
static struct crowd *crowd_new(const struct kernel_params *params, unsigned per_cpu)
{
	struct crowd *s = params->allocate(params, sizeof(*s));

	while (per_cpu > 3 && per_cpu * params->cpus > MOST_THREADS)
		per_cpu /= 2;
	s->chore = chore_new(params, 80, 160);
	s->cpus = params->cpus;
	s->size = per_cpu * s->cpus;
	s->home_cpu = sched_getcpu();
	return s;
}

static void *crowd_start(const struct kernel_params *params, unsigned per_cpu, unsigned spins)
{
	struct crowd *s = crowd_new(params, per_cpu);

	s->spins = spins;
	s->members = params->allocate(params, s->size * sizeof(*s->members));
	sem_init(&s->placed, 0, 0);
	sem_init(&s->done, 0, 0);
	pthread_barrier_init(&s->barrier, NULL, s->size);
	pthread_mutex_init(&s->mutex, NULL);
	pthread_cond_init(&s->released, NULL);
	for (struct member *member = s->members; member < s->members + s->size; member++) {
		member->crowd = s;
		sem_init(&member->go, 0, 0);
		sem_init(&member->from_left, 0, 0);
		sem_init(&member->from_right, 0, 0);
		if (member > s->members)
			member->thread = thread_start(NULL, member_serve, member);
	}
	for (unsigned id = 1; id < s->size; id++)
		semaphore_take(&s->done);
	return s;
}

/* Threads that give way at once cost little each, so it takes many. */
static unsigned many_per_cpu(const struct kernel_params *params)
{
	return params->size < 0.3 ? 12 : params->size < 0.7 ? 16 : 24;
}

static void *setup_many(const struct kernel_params *params)
{
	return crowd_start(params, many_per_cpu(params), 20);
}

static void *setup_spinning(const struct kernel_params *params)
{
	unsigned per_cpu = params->size < 0.5 ? 2 : params->size < 0.75 ? 3 : 4;
	unsigned spins = kernel_between(4000, PATIENT_SPINS, params->rate);
	struct crowd *s = crowd_start(params, per_cpu, spins);

	s->chore.steps *= spins / 1500; /* the work stays a part of the time worth seeing */
	return s;
}

static void *setup_several(const struct kernel_params *params)
{
	return crowd_start(params, 2U << (int)(params->size * 2.99), 2000);
}

static void teardown(void *state)
{
	struct crowd *s = state;

	s->function = NULL;
	for (unsigned id = 1; id < s->size; id++) {
		sem_post(&s->members[id].go);
		pthread_join(s->members[id].thread, NULL);
	}
}

static void crowd_prepare(struct crowd *s, uint64_t n, bool whole)
{
	s->n = n;
	s->active = whole ? s->size : s->cpus;
	s->home_cpu = sched_getcpu();
	s->arrivals = 0;
	s->step = 0;
}

static void crowd_run(struct crowd *s, crowd_function function, uint64_t n, bool whole)
{
	crowd_prepare(s, n, whole);
	s->function = function;
	for (unsigned id = 0; id < s->active; id++)
		s->members[id].step = 0;
	for (unsigned id = 1; id < s->active; id++)
		sem_post(&s->members[id].go);
	/* Two members that began on one CPU would give the counter-case the fault. */
	for (unsigned id = 1; !whole && id < s->active; id++)
		semaphore_take(&s->placed);
	function(s, 0);
	for (unsigned id = 1; id < s->active; id++)
		semaphore_take(&s->done);
}

/* Heads what member `id` does for all `s->n` units. Defines name_slow() and name_fast(). */
#define CROWD_PAIR(name)                                                                           \
	KERNEL_FUNCTION void name(struct crowd *s, unsigned id);                                   \
	PAIR_UNUSED static void name##_slow(void *state, uint64_t n)                               \
	{                                                                                          \
		crowd_run(state, name, n, true);                                                   \
	}                                                                                          \
	PAIR_UNUSED static void name##_fast(void *state, uint64_t n)                               \
	{                                                                                          \
		crowd_run(state, name, n, false);                                                  \
	}                                                                                          \
	KERNEL_FUNCTION void name(struct crowd *s, unsigned id)

/* One member's part of a unit. */
KERNEL_FUNCTION void work(const struct crowd *s, uint64_t seed)
{
	KERNEL_KEEP(chore_do(&s->chore, seed, PIECES * s->cpus / s->active));
}

/* Like OpenMP's, these waiters spin for long when each has a CPU. */
PAIR_INLINE unsigned patience(const struct crowd *s)
{
	return s->active > s->cpus ? s->spins : PATIENT_SPINS;
}

PAIR_INLINE bool spin_until(const struct crowd *s, const atomic_ulong *count, uint64_t least)
{
	for (unsigned left = patience(s); left; left--) {
		if (atomic_load_explicit(count, memory_order_acquire) >= least)
			return true;
		thread_pause();
	}
	return false;
}

PAIR_INLINE void yield_until(const struct crowd *s, const atomic_ulong *count, uint64_t least)
{
	while (!spin_until(s, count, least))
		sched_yield();
}

PAIR_INLINE void meet(struct crowd *s, uint64_t step)
{
	if (++s->arrivals == step * s->active) {
		s->step = step;
		if (s->sleepers) {
			pthread_mutex_lock(&s->mutex);
			pthread_cond_broadcast(&s->released);
			pthread_mutex_unlock(&s->mutex);
		}
	} else if (!spin_until(s, &s->step, step)) {
		pthread_mutex_lock(&s->mutex);
		for (s->sleepers++; s->step < step;)
			pthread_cond_wait(&s->released, &s->mutex);
		s->sleepers--;
		pthread_mutex_unlock(&s->mutex);
	}
}

CROWD_PAIR(spin_then_sleep)
{
	for (uint64_t step = 1; step <= s->n; step++) {
		work(s, id);
		meet(s, step);
	}
}

CROWD_PAIR(library_barrier)
{
	for (uint64_t step = 1; step <= s->n; step++) {
		work(s, id);
		if (s->active == s->size)
			pthread_barrier_wait(&s->barrier);
		else
			meet(s, step);
	}
}

CROWD_PAIR(yielding_barrier)
{
	for (uint64_t step = 1; step <= s->n; step++) {
		work(s, id);
		s->arrivals++;
		yield_until(s, &s->arrivals, step * s->active);
	}
}

/* A strip of a grid needs the last step of the strips on both sides. */
CROWD_PAIR(neighbours)
{
	for (uint64_t step = 1; step <= s->n; step++) {
		work(s, id);
		s->members[id].step = step;
		yield_until(s, &s->members[(id + 1) % s->active].step, step);
		yield_until(s, &s->members[(id + s->active - 1) % s->active].step, step);
	}
}

PAIR_INLINE void receive(const struct crowd *s, sem_t *message)
{
	for (unsigned left = patience(s); left; left--) {
		if (!sem_trywait(message))
			return;
		thread_pause();
	}
	semaphore_take(message);
}

CROWD_PAIR(messages)
{
	for (uint64_t step = 1; step <= s->n; step++) {
		work(s, id);
		sem_post(&s->members[(id + 1) % s->active].from_left);
		sem_post(&s->members[(id + s->active - 1) % s->active].from_right);
		receive(s, &s->members[id].from_left);
		receive(s, &s->members[id].from_right);
	}
}

/* Member 0 hands out each loop and waits for its end. The others poll, with naps between. */
CROWD_PAIR(polling_pool)
{
	for (uint64_t step = 1; step <= s->n; step++) {
		if (!id)
			s->step = step;
		while (!spin_until(s, &s->step, step))
			nanosleep(&(struct timespec){ .tv_nsec = 1000 }, NULL);
		work(s, id);
		s->arrivals++;
		if (!id)
			yield_until(s, &s->arrivals, step * s->active);
	}
}

/* Results are written out in order, so each member waits for its turn. */
CROWD_PAIR(ordered_output)
{
	for (uint64_t turn = id; turn < s->n * s->active; turn += s->active) {
		work(s, turn);
		yield_until(s, &s->step, turn);
		s->step = turn + 1;
	}
}

/* libgomp is loaded and never linked, so that advise runs without it. */
static void *setup_openmp(const struct kernel_params *params)
{
	struct crowd *s = crowd_new(params, many_per_cpu(params) / 2);

	s->omp.library = dlopen("libgomp.so.1", RTLD_NOW);
	if (!s->omp.library)
		return NULL;
	*(void **)&s->omp.parallel = dlsym(s->omp.library, "GOMP_parallel");
	*(void **)&s->omp.barrier = dlsym(s->omp.library, "GOMP_barrier");
	*(void **)&s->omp.thread_number = dlsym(s->omp.library, "omp_get_thread_num");
	*(void **)&s->omp.pause = dlsym(s->omp.library, "omp_pause_resource_all");
	return s->omp.parallel && s->omp.barrier && s->omp.thread_number && s->omp.pause ? s : NULL;
}

static void teardown_openmp(void *state)
{
	((struct crowd *)state)->omp.pause(OMP_PAUSE_HARD);
}

KERNEL_FUNCTION void omp_region(void *state)
{
	struct crowd *s = state;

	if (s->omp.thread_number())
		thread_move(s->home_cpu, s->omp.thread_number());
	for (uint64_t step = 0; step < s->n; step++) {
		work(s, step);
		s->omp.barrier();
	}
}

static void omp_run(struct crowd *s, uint64_t n, bool whole)
{
	crowd_prepare(s, n, whole);
	s->omp.parallel(omp_region, s, s->active, 0);
}

static void omp_slow(void *state, uint64_t n)
{
	omp_run(state, n, true);
}

static void omp_fast(void *state, uint64_t n)
{
	omp_run(state, n, false);
}

/* As many threads, which never wait for each other. */
CROWD_PAIR(independent)
{
	KERNEL_KEEP(chore_do(&s->chore, id, s->n * PIECES));
}

CROWD_PAIR(long_phases)
{
	const uint64_t phase = 128; /* units */

	for (uint64_t done = 0; done < s->n; done += phase) {
		KERNEL_KEEP(chore_do(&s->chore, id,
				     PIECES * (s->n - done < phase ? s->n - done : phase)));
		pthread_barrier_wait(&s->barrier);
	}
}

#define CROWD_FAMILY(title, prepare, name)                                                         \
	(title), (prepare), PAIR_OF(name), teardown, .guilty = KERNEL_GUILTY(name)

static const struct kernel_family families[] = {
	{ CROWD_FAMILY("spin-then-sleep", setup_spinning, spin_then_sleep) },
	{ CROWD_FAMILY("condition-barrier", setup_many, spin_then_sleep),
	  .also = "context-switches,lock-contention" },
	{ CROWD_FAMILY("library-barrier", setup_many, library_barrier),
	  .also = "context-switches" },
	{ CROWD_FAMILY("yielding-barrier", setup_many, yielding_barrier), .also = "spin-wait" },
	{ CROWD_FAMILY("neighbours", setup_spinning, neighbours), .also = "spin-wait" },
	{ CROWD_FAMILY("messages", setup_many, messages), .also = "context-switches" },
	{ CROWD_FAMILY("polling-pool", setup_spinning, polling_pool), .also = "spin-wait" },
	{ CROWD_FAMILY("ordered-output", setup_several, ordered_output), .also = "spin-wait" },
	{ "openmp-team", setup_openmp, PAIR_OF(omp), teardown_openmp,
	  .guilty = KERNEL_GUILTY(omp_region) },
	{ "independent", setup_several, .fast = independent_slow, teardown },
	{ "long-phases", setup_several, .fast = long_phases_slow, teardown },
};

KERNEL_REGISTER(words, families);
