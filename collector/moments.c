#include "collector/moments.h"

#include <math.h>
#include <stdlib.h>

#define FINEST_SECONDS 0.01

enum {
	SPARE_MOMENTS = 4500, /* beyond one for each site */
	MOST_THREADS = 8192,
	/* Threads are merged before moments grow longer than the run over this. */
	LEAST_STRETCHES = 32,
	/* A thread that often waits does the work of one sample in up to so many times as long. */
	MOST_STRETCH = 16,
};

struct thread_trail {
	double last_running; /* the time of that sample */
	size_t last_blocked; /* the id of its moment, or NONE */
};

struct numbered_moment {
	struct moment moment;
	size_t index;
};

static size_t thread_index(struct moments *moments, const struct sample *sample)
{
	uint64_t key = hash_mix(sample->pid, sample->tid);
	size_t index = map_get(&moments->thread_by_id, key);

	if (index != NONE)
		return index;
	if (moments->threads.n > MOST_THREADS)
		return MOST_THREADS;
	index = moments->threads.n;

	struct thread_span *thread = ARRAY_ADD(moments->threads);

	if (index < MOST_THREADS)
		*thread = (struct thread_span){ sample->pid, sample->tid, INFINITY, 0 };
	ARRAY_ADD(moments->trails)->last_blocked = NONE;
	map_put(&moments->thread_by_id, key, index);
	return index;
}

static double moment_seconds(const struct moment *moment)
{
	return moment->running + moment->blocked;
}

/* Of two threads, one gets both moments, by a draw that leaves each its due on average. */
static void merge(struct moment *into, struct moment *other)
{
	if (into->thread != other->thread &&
	    g_random_double() * (moment_seconds(into) + moment_seconds(other)) <
		    moment_seconds(other))
		into->thread = other->thread;
	into->start = fmin(into->start, other->start);
	into->end = fmax(into->end, other->end);
	into->running += other->running;
	into->blocked += other->blocked;
	into->kernel += other->kernel;
	into->samples += other->samples;
	into->variance += other->variance;
	ARRAY_EACH(count, other->counts)
		moment_count(into, count->event, count->amount);
	ARRAY_FREE(other->counts);
}

static int compare_moments(const void *a, const void *b, void *across_threads)
{
	const struct moment *left = a, *right = b;

	if (left->stack != right->stack)
		return left->stack < right->stack ? -1 : 1;
	if (!*(const bool *)across_threads && left->thread != right->thread)
		return left->thread < right->thread ? -1 : 1;
	return (left->start > right->start) - (left->start < right->start);
}

/* Merges the moments of a site that fit into one stretch. `moved` follows them. */
static void merge_near(struct moments *moments, double stretch, bool across_threads)
{
	size_t n = moments->all.n, kept = 0;
	struct numbered_moment *sorted = g_new(struct numbered_moment, n);
	size_t *now_at = g_new(size_t, n);

	for (size_t i = 0; i < n; i++)
		sorted[i] = (struct numbered_moment){ moments->all.at[i], i };
	qsort_r(sorted, n, sizeof(*sorted), compare_moments, &across_threads);
	for (size_t i = 0; i < n; i++) {
		struct moment *next = &sorted[i].moment;
		struct moment *last = kept ? &moments->all.at[kept - 1] : NULL;

		if (last && last->stack == next->stack &&
		    (across_threads || last->thread == next->thread) &&
		    next->end - last->start <= stretch)
			merge(last, next);
		else
			moments->all.at[kept++] = *next;
		now_at[sorted[i].index] = kept - 1;
	}
	moments->all.n = kept;
	ARRAY_EACH(index, moments->moved)
		*index = now_at[*index];
	g_free(now_at);
	g_free(sorted);
}

static void make_room(struct moments *moments, size_t wanted, double time)
{
	moments->first_moved = moments->first_id;
	moments->first_id += moments->all.n;
	moments->moved.n = 0;
	for (size_t i = 0; i < moments->all.n; i++)
		*ARRAY_ADD(moments->moved) = i;
	for (moments->resolution = fmax(moments->resolution, FINEST_SECONDS);;
	     moments->resolution *= 2) {
		merge_near(moments, moments->resolution, false);
		if (moments->all.n > wanted && moments->resolution * LEAST_STRETCHES > time)
			merge_near(moments, moments->resolution, true);
		if (moments->all.n <= wanted)
			return;
	}
}

struct moment *moments_find(const struct moments *moments, size_t id)
{
	if (id - moments->first_id < moments->all.n)
		return &moments->all.at[id - moments->first_id];
	if (id - moments->first_moved < moments->moved.n)
		return &moments->all.at[moments->moved.at[id - moments->first_moved]];
	return NULL;
}

static struct moment moment_of(const struct sample *sample, double time, double last_running)
{
	bool blocked = sample->kind == SAMPLE_BLOCKED;
	double seconds = sample->seconds;

	if (!blocked && last_running > 0)
		seconds = CLAMP(time - last_running, seconds, MOST_STRETCH * seconds);
	return (struct moment){
		.start = fmax(time - seconds, 0),
		.end = time,
		.running = blocked ? 0 : sample->seconds,
		.blocked = blocked ? sample->seconds : 0,
		.samples = 1,
		.variance = sample->seconds * sample->seconds,
	};
}

/* Whether a thread still waits where it did. An idle one then needs few moments. */
static bool continues(const struct moment *last, const struct moment *next)
{
	return last && last->stack == next->stack && last->thread == next->thread &&
	       next->start - last->end < 1e-6 &&
	       next->end - last->start < fmax(next->end / LEAST_STRETCHES, 10 * FINEST_SECONDS);
}

size_t moments_add(struct moments *moments, const struct sample *sample, double time, size_t site,
		   size_t sites)
{
	if (moments->all.n >= sites + SPARE_MOMENTS)
		make_room(moments, sites + SPARE_MOMENTS * 2 / 3, time);

	size_t index = thread_index(moments, sample);
	struct thread_span *thread = &moments->threads.at[index];
	struct thread_trail *trail = &moments->trails.at[index];
	struct moment moment = moment_of(sample, time, trail->last_running);
	size_t id = moments->first_id + moments->all.n;

	moment.stack = site;
	moment.thread = index;
	if (index < MOST_THREADS) {
		thread->first = fmin(thread->first, moment.start);
		thread->last = fmax(thread->last, moment.end);
	}
	if (sample->kind != SAMPLE_BLOCKED) {
		trail->last_running = time;
	} else if (continues(moments_find(moments, trail->last_blocked), &moment)) {
		merge(moments_find(moments, trail->last_blocked), &moment);
		return trail->last_blocked;
	} else {
		trail->last_blocked = id;
	}
	*ARRAY_ADD(moments->all) = moment;
	return id;
}

void moments_move(struct moments *moments, struct recording *recording)
{
	recording->moments.at = moments->all.at;
	recording->moments.n = recording->moments.room = moments->all.n;
	recording->threads.at = moments->threads.at;
	recording->threads.n = recording->threads.room = moments->threads.n;
	ARRAY_FREE(moments->trails);
	ARRAY_FREE(moments->moved);
	map_clear(&moments->thread_by_id);
	*moments = (struct moments){ 0 };
}
