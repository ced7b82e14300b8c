/* When a whole program stood still, and for which of its waits.
 *
 * A thread is busy while it lives and is not blocked, also when it waits for a CPU. In each bin of
 * time, the program stood still for as long as its threads' busy times leave free. That is exact
 * when they take turns, and too little when they happen to overlap.
 *
 * A thread that waits for a lock has work to do. So its time is lost also while others run, as far
 * as a CPU was free for it. */
#include <math.h>
#include <stdlib.h>

#include "profile/account.h"

/* A shorter bin holds too few samples. */
#define SHORTEST_BIN_SECONDS 0.25

enum {
	MOST_BINS = 128,
};

struct bin {
	double lived;	 /* the longest that a thread did */
	double busy;	 /* summed over threads */
	double spanless; /* the time of threads whose lives are unknown */
	double running;
	double still; /* not yet blamed on a wait */
	double free;  /* the time of the CPUs that no thread wanted, beyond `still` */
	double blocked_alike, blamed_part;
};

struct bins {
	struct bin at[MOST_BINS];
	size_t n;
	double seconds; /* of each */
};

/* How likely it is that the program was waiting for a wait to end. */
enum rank {
	RANK_RUNTIME,
	RANK_ECHO,
	RANK_LOCK,
	RANK_OUTSIDE,
};

/* A blocked moment. */
struct suspect {
	const struct moment *moment;
	enum rank rank;
	double thread_running; /* or its region's, where the thread is unknown */
};

/* The seconds from `start` to `end` that lie in the bin. */
static double overlap(const struct bins *bins, size_t bin, double start, double end)
{
	return fmax(fmin(end, (double)(bin + 1) * bins->seconds) -
			    fmax(start, (double)bin * bins->seconds),
		    0);
}

static size_t bin_at(const struct bins *bins, double time)
{
	return (size_t)CLAMP(time / bins->seconds, 0, (double)bins->n - 1);
}

#define EACH_BIN(bin, bins, start, end)                                                            \
	for (size_t bin = bin_at(bins, start); (bin) <= bin_at(bins, end); (bin)++)

static double part_in(const struct bins *bins, size_t bin, const struct moment *moment)
{
	double seconds = moment->end - moment->start;

	return seconds > 0 ? overlap(bins, bin, moment->start, moment->end) / seconds : 1;
}

static void add_moment(struct bins *bins, const struct moment *moment, bool has_span)
{
	EACH_BIN(i, bins, moment->start, moment->end) {
		struct bin *bin = &bins->at[i];
		double part = part_in(bins, i, moment);

		bin->running += part * moment->running;
		bin->busy += part * (has_span ? -moment->blocked : moment->running);
		bin->spanless += has_span ? 0 : part * (moment->running + moment->blocked);
	}
}

static void measure_bins(struct bins *bins, const struct recording *recording,
			 const struct moment *moments, size_t n)
{
	double still = 0,
	       unused = -recording_unsampled_seconds(recording) - recording->queued_seconds;

	ARRAY_EACH(thread, recording->threads)
		EACH_BIN(i, bins, thread->first, thread->last) {
			double lived = overlap(bins, i, thread->first, thread->last);

			bins->at[i].lived = fmax(bins->at[i].lived, lived);
			bins->at[i].busy += lived;
		}
	for (const struct moment *moment = moments; moment < moments + n; moment++)
		add_moment(bins, moment,
			   moment->thread != NONE &&
				   recording->threads.at[moment->thread].last > 0);
	for (struct bin *bin = bins->at; bin < bins->at + bins->n; bin++) {
		double covered = fmin(fmax(bin->lived, bin->spanless), bins->seconds);

		bin->still = fmax(covered - fmax(bin->busy, 0), 0);
		bin->free = fmax(covered * recording->cpus - fmax(bin->busy, covered), 0);
		still += bin->still;
		unused += fmax(covered - bin->running, 0);
	}
	/* Threads that gave no samples were busy too, at times that nobody knows. */
	for (size_t i = 0; i < bins->n && still > fmax(unused, 0); i++)
		bins->at[i].still *= fmax(unused, 0) / still;
}

/* A wait for another part of the program is only the echo of that part's own wait. */
static enum rank rank_of(const struct recording *recording, const struct stack *stack)
{
	if (stack->borrowed || stack_runtime(recording, stack))
		return RANK_RUNTIME;
	if (stack->wait == WAIT_LOCK)
		return RANK_LOCK;
	return stack->wait == WAIT_CONDITION || stack->wait == WAIT_CHILD ? RANK_ECHO
									  : RANK_OUTSIDE;
}

/* Among equal waits, that of the thread which does the work comes before a background thread's. */
static int compare_suspects(const void *a, const void *b)
{
	const struct suspect *left = a, *right = b;

	if (left->rank != right->rank)
		return (int)right->rank - (int)left->rank;
	if (left->rank == RANK_LOCK) /* all who queue for a lock are alike */
		return 0;
	return (left->thread_running < right->thread_running) -
	       (left->thread_running > right->thread_running);
}

/* Suspects that are alike share what is left of each bin's standstill. */
static void blame(struct bins *bins, const struct suspect *suspects, size_t n, double *by_stack)
{
	for (const struct suspect *at = suspects; at < suspects + n; at++)
		EACH_BIN(i, bins, at->moment->start, at->moment->end)
			bins->at[i].blocked_alike +=
				part_in(bins, i, at->moment) * at->moment->blocked;
	for (struct bin *bin = bins->at; bin < bins->at + bins->n; bin++) {
		double blamed = fmin(bin->still, bin->blocked_alike);

		bin->still -= blamed;
		if (suspects->rank == RANK_LOCK)
			blamed = fmin(blamed + bin->free, bin->blocked_alike);
		bin->blamed_part = blamed > 0 ? blamed / bin->blocked_alike : 0;
		bin->blocked_alike = 0;
	}
	for (const struct suspect *at = suspects; at < suspects + n; at++)
		EACH_BIN(i, bins, at->moment->start, at->moment->end)
			by_stack[at->moment->stack] += part_in(bins, i, at->moment) *
						       at->moment->blocked *
						       bins->at[i].blamed_part;
}

static void blame_waits(struct bins *bins, const struct recording *recording,
			const struct moment *moments, size_t n, double *by_stack)
{
	double *running = g_new0(double, recording->threads.n + 1);
	struct suspect *suspects = g_new(struct suspect, n + 1);
	size_t n_suspects = 0;

	for (const struct moment *moment = moments; moment < moments + n; moment++)
		if (moment->thread != NONE)
			running[moment->thread] += moment->running;
	for (const struct moment *moment = moments; moment < moments + n; moment++) {
		const struct stack *stack = &recording->stacks.at[moment->stack];

		if (moment->blocked > 0)
			suspects[n_suspects++] = (struct suspect){
				moment, rank_of(recording, stack),
				moment->thread != NONE
					? running[moment->thread]
					: recording->regions.at[stack->region].running
			};
	}
	qsort(suspects, n_suspects, sizeof(*suspects), compare_suspects);
	for (size_t first = 0, i = 1; i <= n_suspects; i++)
		if (i == n_suspects || compare_suspects(&suspects[first], &suspects[i])) {
			blame(bins, suspects + first, i - first, by_stack);
			first = i;
		}
	g_free(suspects);
	g_free(running);
}

/* Without moments, each stack counts as spread over the whole run. */
static struct moment *moments_of_stacks(const struct recording *recording)
{
	struct moment *moments = g_new(struct moment, recording->stacks.n + 1);

	for (size_t i = 0; i < recording->stacks.n; i++)
		moments[i] = (struct moment){ .stack = i,
					      .thread = NONE,
					      .end = recording->seconds,
					      .running = recording->stacks.at[i].running,
					      .blocked = recording->stacks.at[i].blocked };
	return moments;
}

double *recording_standstill(const struct recording *recording)
{
	struct moment *assumed = recording->moments.n ? NULL : moments_of_stacks(recording);
	const struct moment *moments = assumed ? assumed : recording->moments.at;
	size_t n = assumed ? recording->stacks.n : recording->moments.n;
	double *by_stack = g_new0(double, recording->stacks.n + 1), seconds = 0;
	struct bins bins = { 0 };

	for (size_t i = 0; i < n; i++)
		seconds = fmax(seconds, moments[i].end);
	if (seconds > 0) {
		bins.n = (size_t)CLAMP(seconds / SHORTEST_BIN_SECONDS, 1, MOST_BINS);
		bins.seconds = seconds / (double)bins.n;
		measure_bins(&bins, recording, moments, n);
		blame_waits(&bins, recording, moments, n, by_stack);
	}
	g_free(assumed);
	return by_stack;
}

double recording_unsampled_seconds(const struct recording *recording)
{
	double seconds = recording->user_seconds + recording->kernel_seconds;

	ARRAY_EACH(stack, recording->stacks)
		seconds -= stack->running;
	return fmax(seconds, 0);
}
