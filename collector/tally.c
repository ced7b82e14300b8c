#include "collector/sites.h"

#include <math.h>

/* Once there are many sites, new backtraces are pooled by their innermost frames. That bounds the
 * memory of a long run, and the size of its recording. */
static const struct {
	size_t sites, common;
} pooling[] = { { 4500, 0 }, { 3500, 1 }, { 2500, 4 } };

/* A pool is closed when it has this share of the time so far, which bounds the error of its draw.
 * Their number thus grows with the logarithm of the run's length. */
#define POOL_SHARE 0.002

enum {
	/* Clues are most of a site's memory, so a later site has to earn them with samples. */
	CLUED_SITES = 1500,
	SAMPLES_FOR_CLUES = 32,
};

static uint64_t site_key(const struct site_kind *kind, const struct backtrace *backtrace,
			 size_t depth)
{
	uint64_t key = hash_mix(hash_mix(kind->process, (uintptr_t)kind->system_call),
				kind->blocked ? kind->wait : WAIT_KINDS);

	for (size_t i = 0; i < depth; i++)
		key = hash_mix(hash_mix(key, backtrace->code[i].module), backtrace->code[i].offset);
	return hash_mix(key, depth == backtrace->depth ? backtrace->borrowed : 2);
}

static void set_backtrace(struct site *site, const struct backtrace *backtrace)
{
	g_free(site->backtrace);
	site->backtrace = g_memdup2(backtrace->code, backtrace->depth * sizeof(*backtrace->code));
	site->depth = backtrace->depth;
	site->borrowed = backtrace->borrowed;
}

static size_t common_frames(const struct tally *tally, size_t depth)
{
	for (size_t i = 0; i < G_N_ELEMENTS(pooling); i++)
		if (tally->sites.n >= pooling[i].sites)
			return MIN(pooling[i].common, depth - 1);
	return depth;
}

/* Returns whether the pool had room for a sample. */
static bool join_pool(const struct tally *tally, struct site *pool,
		      const struct backtrace *backtrace, double seconds)
{
	double pooled = pool->running + pool->blocked;

	if (pooled > POOL_SHARE * (pool->kind.blocked ? tally->blocked : tally->running))
		return false;
	if (g_random_double() * (pooled + seconds) < seconds)
		set_backtrace(pool, backtrace);
	return true;
}

static size_t find_site(struct tally *tally, const struct site_kind *kind,
			const struct backtrace *backtrace, double seconds)
{
	size_t index = map_get(&tally->by_backtrace, site_key(kind, backtrace, backtrace->depth));

	if (index != NONE)
		return index;

	size_t common = common_frames(tally, backtrace->depth);
	uint64_t key = site_key(kind, backtrace, common);

	index = map_get(&tally->by_backtrace, key);
	if (index != NONE && join_pool(tally, &tally->sites.at[index], backtrace, seconds))
		return index;

	struct site *site = ARRAY_ADD(tally->sites);

	*site = (struct site){ .kind = *kind,
			       .common = common,
			       .counts = g_new0(float, tally->events->n + 1) };
	set_backtrace(site, backtrace);
	map_put(&tally->by_backtrace, key, tally->sites.n - 1);
	return tally->sites.n - 1;
}

size_t tally_sample(struct tally *tally, const struct site_kind *kind,
		    const struct backtrace *backtrace, const struct sample *sample, double time)
{
	size_t index = find_site(tally, kind, backtrace, sample->seconds);
	struct site *site = &tally->sites.at[index];

	tally->focus = NONE;
	tally->began = sample->time - time;
	*(kind->blocked ? &site->blocked : &site->running) += sample->seconds;
	*(kind->blocked ? &tally->blocked : &tally->running) += sample->seconds;
	site->samples++;
	site->variance += sample->seconds * sample->seconds;
	tally->focus = moments_add(&tally->moments, sample, time, index, tally->sites.n);
	if (!kind->blocked && sample->in_kernel)
		tally_add_kernel(tally, index, sample->seconds);
	return index;
}

size_t tally_focus(const struct tally *tally)
{
	return tally->focus;
}

void tally_set_focus(struct tally *tally, size_t focus)
{
	tally->focus = focus;
}

static struct moment *focused_moment(const struct tally *tally, size_t site)
{
	struct moment *moment = moments_find(&tally->moments, tally->focus);

	return moment && moment->stack == site ? moment : NULL;
}

void tally_add(struct tally *tally, size_t site, size_t event, double amount)
{
	if (amount == 0)
		return;

	struct moment *moment = focused_moment(tally, site);

	tally->sites.at[site].counts[event] += (float)amount;
	if (moment)
		moment_count(moment, event, amount);
}

void tally_add_variance(struct tally *tally, size_t site, size_t event, double variance)
{
	struct site *entry = &tally->sites.at[site];

	if (!entry->variances)
		entry->variances = g_new0(float, tally->events->n);
	entry->variances[event] += (float)variance;
}

void tally_set_counted(struct tally *tally, size_t event, double share)
{
	if (!tally->counted)
		tally->counted = counts_new(tally->events->n);
	tally->counted[event] = (float)share;
}

void tally_set_watched(struct tally *tally, size_t site, double seconds, double share)
{
	tally->sites.at[site].watchable = seconds;
	tally->sites.at[site].watched = share;
}

void tally_add_running(struct tally *tally, size_t site, double seconds)
{
	struct moment *moment = focused_moment(tally, site);

	tally->sites.at[site].running += seconds;
	tally->running += seconds;
	if (moment)
		moment->running += seconds;
}

void tally_widen_focus(struct tally *tally, size_t site, double from, double to)
{
	struct moment *moment = focused_moment(tally, site);

	if (!moment)
		return;
	moment->start = CLAMP(from - tally->began, 0, moment->start);
	moment->end = fmax(to - tally->began, moment->end);
}

void tally_add_unseen_calls(struct tally *tally, size_t site, double seconds)
{
	tally->sites.at[site].unseen_calls += seconds;
}

void tally_count_unseen_calls(struct tally *tally, size_t event)
{
	ARRAY_EACH(site, tally->sites)
		site->counts[event] += (float)site->unseen_calls;
}

void tally_add_kernel(struct tally *tally, size_t site, double seconds)
{
	struct moment *moment = focused_moment(tally, site);

	tally->sites.at[site].kernel += seconds;
	if (moment)
		moment->kernel += seconds;
}

void tally_add_clue(struct tally *tally, size_t site, size_t event, const struct tally_clue *clue)
{
	struct site *entry = &tally->sites.at[site];

	if (!entry->common || (site >= CLUED_SITES && entry->samples < SAMPLES_FOR_CLUES))
		return;
	ARRAY_EACH(known, entry->clues)
		if (known->event == event) {
			known->clue.weight += clue->weight;
			return;
		}

	struct site_clue *added = ARRAY_ADD(entry->clues);

	*added = (struct site_clue){ event, *clue };
	added->clue.object = g_strdup(clue->object);
	added->clue.detail = g_strdup(clue->detail);
}

void tally_add_loop(struct tally *tally, size_t site, size_t depth, uint32_t below, uint32_t above)
{
	if (depth >= MIN(SITE_LOOP_DEPTH, tally->sites.at[site].common))
		return;

	struct site_loop *loop = &tally->sites.at[site].loops[depth];

	loop->below = MAX(loop->below, below);
	loop->above = MAX(loop->above, above);
}

void tally_add_cause(struct tally *tally, size_t site, double seconds, struct code_address code,
		     bool in_caller)
{
	struct site_cause *cause = &tally->sites.at[site].cause;

	if (!tally->sites.at[site].common)
		return;
	cause->lead += cause->code.offset == code.offset ? seconds : -seconds;
	if (cause->lead < 0)
		*cause = (struct site_cause){ code, in_caller, -cause->lead };
}

/* Adds to a site's moments what they lack of its totals, to each by its time. */
static void complete_moments(const struct site *site, struct moment *moments, size_t n,
			     size_t n_events)
{
	g_autofree float *lacking = g_memdup2(site->counts, (n_events + 1) * sizeof(float));
	double running = site->running, kernel = site->kernel, seconds = 0;

	for (const struct moment *moment = moments; moment < moments + n; moment++) {
		seconds += moment->running + moment->blocked;
		running -= moment->running;
		kernel -= moment->kernel;
		ARRAY_EACH(count, moment->counts)
			lacking[count->event] -= count->amount;
	}
	for (struct moment *moment = moments; moment < moments + n; moment++) {
		double part = seconds > 0 ? (moment->running + moment->blocked) / seconds
					  : 1.0 / (double)n;

		moment->running += part * fmax(running, 0);
		moment->kernel = fmin(moment->kernel + part * fmax(kernel, 0), moment->running);
		for (size_t e = 0; e < n_events; e++)
			if (fabsf(lacking[e]) > COUNT_ROUNDING * fabsf(site->counts[e]))
				moment_count(moment, e, part * lacking[e]);
	}
}

static int compare_by_site(const void *a, const void *b, void *unused)
{
	const struct moment *left = a, *right = b;

	(void)unused;
	return (left->stack > right->stack) - (left->stack < right->stack);
}

void tally_move_moments(struct tally *tally, struct recording *recording)
{
	moments_move(&tally->moments, recording);

	struct moment *all = recording->moments.at;
	size_t n = recording->moments.n;

	g_qsort_with_data(all, (int)n, sizeof(*all), compare_by_site, NULL);
	for (size_t first = 0, i = 1; i <= n; i++)
		if (i == n || all[i].stack != all[first].stack) {
			complete_moments(&tally->sites.at[all[first].stack], all + first, i - first,
					 tally->events->n);
			first = i;
		}
}

void tally_clear(struct tally *tally)
{
	ARRAY_EACH(site, tally->sites) {
		ARRAY_EACH(known, site->clues) {
			g_free((char *)known->clue.object);
			g_free((char *)known->clue.detail);
		}
		ARRAY_FREE(site->clues);
		g_free(site->backtrace);
		g_free(site->counts);
		g_free(site->variances);
	}
	ARRAY_FREE(tally->sites);
	map_clear(&tally->by_backtrace);
	g_clear_pointer(&tally->counted, g_free);
}
