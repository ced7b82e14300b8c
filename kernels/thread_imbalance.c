#include <dlfcn.h>
#include <sched.h>

#include "kernels/support/chore.h"
#include "kernels/support/threads.h"

static const struct pathology words = {
	.name = "thread-imbalance",
	.group = "threads",
	.headline = "some threads finish early and wait for the one with the most work",
	.help = "hand out the work in small pieces on demand (`schedule(dynamic)`, a shared queue), or "
		"split it by cost and not by count",
	.what = "Work is divided unevenly, so threads sleep or spin at a barrier or a join.",
	.why = "A parallel phase lasts as long as its slowest thread, and the other cores add nothing "
	       "meanwhile.",
	.leave =
		"Leave it when other programs use the idle cores, or when one item cannot be split.",
	.before = "#pragma omp parallel for\nfor (i = 0; i < n; i++)\n\tfor (j = 0; j < i; j++)\n"
		  "\t\tpair(i, j);\n",
	.after = "#pragma omp parallel for schedule(dynamic, 16)\nfor (i = 0; i < n; i++)\n"
		 "\tfor (j = 0; j < i; j++)\n\t\tpair(i, j);\n",
	.flags = PATHOLOGY_BLOCKS,
};

enum {
	PIECES = 96, /* of work in a unit */
	OMP_PAUSE_HARD = 2,
};

struct phases {
	struct team team;
	struct chore chore;
	unsigned threads;
	size_t light; /* pieces that all but the busiest thread do between them */
	pthread_barrier_t barrier;
	pthread_mutex_t mutex;
	pthread_cond_t released;
	uint64_t arrivals;
	struct {
		void (*parallel)(void (*region)(void *), void *data, unsigned threads,
				 unsigned flags);
		void (*barrier)(void);
		int (*thread_number)(void);
		int (*pause)(int kind);
		int home_cpu;
		uint64_t n;
		bool slow;
	} omp;
};

static struct phases *phases_new(const struct kernel_params *params, unsigned threads)
{
	struct phases *s = params->allocate(params, sizeof(*s));

	s->chore = chore_new(params, 2000, 5000);
	s->threads = threads;
	s->light = 3 + (size_t)(params->size * 20);
	pthread_barrier_init(&s->barrier, NULL, threads);
	pthread_mutex_init(&s->mutex, NULL);
	pthread_cond_init(&s->released, NULL);
	return s;
}

static void *setup(const struct kernel_params *params)
{
	/* Three equal threads on two CPUs would be no counter-case. */
	struct phases *s = phases_new(params, team_usual_size(params) > 2 ? 4 : 2);

	return team_start(&s->team, params, s->threads) ? s : NULL;
}

/* libgomp is loaded and never linked, so that advise runs without it. It spins only while it has
 * no more threads than CPUs. */
static void *setup_openmp(const struct kernel_params *params)
{
	void *library = params->cpus < 2 ? NULL : dlopen("libgomp.so.1", RTLD_NOW);
	struct phases *s = phases_new(params, params->cpus < 4 ? 2 : 4);

	if (!library)
		return NULL;
	*(void **)&s->omp.parallel = dlsym(library, "GOMP_parallel");
	*(void **)&s->omp.barrier = dlsym(library, "GOMP_barrier");
	*(void **)&s->omp.thread_number = dlsym(library, "omp_get_thread_num");
	*(void **)&s->omp.pause = dlsym(library, "omp_pause_resource_all");
	return s->omp.parallel && s->omp.barrier && s->omp.thread_number && s->omp.pause ? s : NULL;
}

static void teardown_openmp(void *state)
{
	((struct phases *)state)->omp.pause(OMP_PAUSE_HARD);
}

PAIR_INLINE size_t share(const struct phases *s, bool busiest, bool slow)
{
	if (!slow)
		return PIECES / s->threads;
	return busiest ? PIECES - s->light : s->light / (s->threads - 1);
}

TEAM_PAIR(phases, uneven_join)
{
	for (; n; n--)
		KERNEL_KEEP(chore_do(&s->chore, n, share(s, id == s->threads - 1, slow)));
}

/* Later rows cost more. Blocks of rows, against rows dealt out in turn. */
TEAM_PAIR(phases, growing_rows)
{
	const size_t rows = 32, each = rows / s->threads;

	for (; n; n--)
		for (size_t i = 0; i < each; i++) {
			size_t row = slow ? id * each + i
					  : i * s->threads + (i % 2 ? id : ~id % s->threads);

			KERNEL_KEEP(chore_do(&s->chore, row, row * row * row * row / 60000));
		}
}

TEAM_PAIR(phases, barrier_steps)
{
	for (; n; n--) {
		KERNEL_KEEP(chore_do(&s->chore, n, share(s, id == 0, slow)));
		pthread_barrier_wait(&s->barrier);
	}
}

/* The busy part moves from thread to thread, so their totals are equal. */
TEAM_PAIR(phases, moving_front)
{
	for (; n; n--) {
		KERNEL_KEEP(chore_do(&s->chore, n, share(s, id == n % s->threads, slow)));
		pthread_mutex_lock(&s->mutex);

		uint64_t step = s->arrivals++ / s->threads;

		if (s->arrivals % s->threads == 0)
			pthread_cond_broadcast(&s->released);
		while (s->arrivals / s->threads == step)
			pthread_cond_wait(&s->released, &s->mutex);
		pthread_mutex_unlock(&s->mutex);
	}
}

KERNEL_FUNCTION void omp_share(struct phases *s, unsigned id)
{
	KERNEL_KEEP(chore_do(&s->chore, id, share(s, id == 1, s->omp.slow)));
}

static void omp_spread(void *state)
{
	struct phases *s = state;

	if (s->omp.thread_number())
		thread_move(s->omp.home_cpu, s->omp.thread_number());
}

KERNEL_FUNCTION void omp_steps_region(void *state)
{
	struct phases *s = state;

	for (uint64_t step = 0; step < s->omp.n; step++) {
		omp_share(s, s->omp.thread_number());
		s->omp.barrier();
	}
}

static void omp_loop_region(void *state)
{
	struct phases *s = state;

	omp_share(s, s->omp.thread_number());
}

PAIR_INLINE void omp_begin(struct phases *s, uint64_t n, bool slow)
{
	s->omp.n = n;
	s->omp.slow = slow;
	s->omp.home_cpu = sched_getcpu();
	s->omp.parallel(omp_spread, s, s->threads, 0);
}

KERNEL_FUNCTION void omp_steps(struct phases *s, uint64_t n, bool slow)
{
	omp_begin(s, n, slow);
	s->omp.parallel(omp_steps_region, s, s->threads, 0);
}

KERNEL_FUNCTION void omp_loops(struct phases *s, uint64_t n, bool slow)
{
	omp_begin(s, n, slow);
	for (; n; n--)
		s->omp.parallel(omp_loop_region, s, s->threads, 0);
}

static void omp_steps_slow(void *state, uint64_t n)
{
	omp_steps(state, n, true);
}

static void omp_steps_fast(void *state, uint64_t n)
{
	omp_steps(state, n, false);
}

static void omp_loops_slow(void *state, uint64_t n)
{
	omp_loops(state, n, true);
}

static void omp_loops_fast(void *state, uint64_t n)
{
	omp_loops(state, n, false);
}

/* Uneven items, taken by whichever thread is free. */
TEAM_ALIKE(phases, on_demand)
{
	for (;;) {
		pthread_mutex_lock(&s->mutex);

		uint64_t item = s->arrivals++;

		if (item == 16 * n + s->threads - 1)
			s->arrivals = 0; /* the last thread to leave */
		pthread_mutex_unlock(&s->mutex);
		if (item >= 16 * n)
			return;
		KERNEL_KEEP(chore_do(&s->chore, item, 2 + item * item % 11));
	}
}

TEAM_ALIKE(phases, nearly_even)
{
	for (; n; n--)
		KERNEL_KEEP(chore_do(&s->chore, n, PIECES + id % 2 * s->light / 8));
}

static const struct kernel_family families[] = {
	{ "uneven-join", setup, PAIR_OF(uneven_join), team_stop },
	{ "growing-rows", setup, PAIR_OF(growing_rows), team_stop },
	{ "barrier-steps", setup, PAIR_OF(barrier_steps), team_stop },
	{ "moving-front", setup, PAIR_OF(moving_front), team_stop },
	{ "openmp-barrier", setup_openmp, PAIR_OF(omp_steps), teardown_openmp,
	  .guilty = KERNEL_GUILTY(omp_steps_region) },
	{ "openmp-loops", setup_openmp, PAIR_OF(omp_loops), teardown_openmp,
	  .guilty = KERNEL_GUILTY(omp_loops) },
	{ "on-demand", setup, .fast = on_demand_fast, team_stop },
	{ "nearly-even", setup, .fast = nearly_even_fast, team_stop },
};

KERNEL_REGISTER(words, families);
