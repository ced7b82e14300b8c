#include "collector/sites.h"

/* They bound the memory of a long run, and the size of its recording. */
enum {
	DEEP_SITES = 4000,
	SHALLOW_SITES = 8000,
	MOST_SITES = 12000,
	/* Clues are most of a site's memory, so a later site has to earn them with samples. */
	CLUED_SITES = 1500,
	SAMPLES_FOR_CLUES = 32,
};

static uint64_t site_key(size_t process, const struct code_address *backtrace, size_t depth)
{
	uint64_t key = process;

	for (size_t i = 0; i < depth; i++)
		key = hash_mix(hash_mix(key, backtrace[i].module), backtrace[i].offset);
	return key;
}

size_t tally_site(struct tally *tally, size_t process, const struct code_address *backtrace,
		  size_t depth)
{
	static const struct code_address nowhere = { NO_MODULE, 0 };
	size_t n = tally->sites.n;
	size_t index = map_get(&tally->by_backtrace, site_key(process, backtrace, depth));

	if (index != NONE)
		return index;
	if (n >= DEEP_SITES)
		depth = MIN(depth, n >= SHALLOW_SITES ? 1 : 4);
	if (n >= MOST_SITES &&
	    map_get(&tally->by_backtrace, site_key(process, backtrace, 1)) == NONE)
		backtrace = &nowhere;

	uint64_t key = site_key(process, backtrace, depth);

	index = map_get(&tally->by_backtrace, key);
	if (index != NONE)
		return index;
	*ARRAY_ADD(tally->sites) = (struct site){
		.process = process,
		.depth = depth,
		.backtrace = g_memdup2(backtrace, depth * sizeof(*backtrace)),
		.counts = g_new0(float, tally->events->n + 1),
	};
	map_put(&tally->by_backtrace, key, n);
	return n;
}

void tally_add(struct tally *tally, size_t site, size_t event, double amount)
{
	tally->sites.at[site].counts[event] += (float)amount;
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
	if (!tally->counted) {
		tally->counted = g_new(float, tally->events->n);
		for (size_t i = 0; i < tally->events->n; i++)
			tally->counted[i] = 1;
	}
	tally->counted[event] = (float)share;
}

void tally_add_running(struct tally *tally, size_t site, double seconds)
{
	tally->sites.at[site].running += seconds;
}

void tally_add_clue(struct tally *tally, size_t site, size_t event, const struct tally_clue *clue)
{
	struct site *entry = &tally->sites.at[site];

	if (site >= CLUED_SITES && entry->samples < SAMPLES_FOR_CLUES)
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
	if (depth >= SITE_LOOP_DEPTH)
		return;

	struct site_loop *loop = &tally->sites.at[site].loops[depth];

	loop->below = MAX(loop->below, below);
	loop->above = MAX(loop->above, above);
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
