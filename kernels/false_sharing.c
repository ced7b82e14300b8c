#include <stdatomic.h>

#include "kernels/support/chore.h"
#include "kernels/support/threads.h"

static const struct pathology words = {
	.name = "false-sharing",
	.group = "threads",
	.headline = "threads use different bytes of one cache line, and at least one writes",
	.help = "give each thread's slot its own line (`alignas(64)`), or count locally and add at "
		"the end",
	.what = "Variables that belong to different threads lie in the same cache line.",
	.why = "A core must own a whole line to write any byte of it. The line moves between the "
	       "cores, at tens of nanoseconds a move, although they share no data.",
	.leave = "Leave it when the writes are rare, or when padding a large array would cost more "
		 "in cache misses.",
	.before = "struct { long jobs; } stats[THREADS];\n\nstats[id].jobs++;\n",
	.after = "struct { alignas(64) long jobs; } stats[THREADS];\n\nstats[id].jobs++;\n",
};

enum {
	ITEMS = 1024, /* in a unit */
	SLOT_BYTES = 4096 + TEAM_APART,
};

struct shared {
	struct team team;
	struct chore chore;
	unsigned filler, cells;
	char *memory;
};

static void *setup(const struct kernel_params *params)
{
	struct shared *s = params->allocate(params, sizeof(*s));

	s->chore = chore_new(params, 1, 6);
	s->filler = params->filler;
	s->cells = 8 * kernel_between(2, 17, params->size);
	s->memory = params->allocate(params, TEAM_MAX * SLOT_BYTES);
	return team_start(&s->team, params, team_usual_size(params)) ? s : NULL;
}

PAIR_INLINE void *slot(const struct shared *s, unsigned id, size_t bytes, bool packed)
{
	return s->memory + id * (packed ? bytes : SLOT_BYTES);
}

TEAM_PAIR(shared, counters)
{
	volatile long *hits = slot(s, id, 2 * sizeof(long), slow);
	const uint32_t *input = s->chore.words;

	for (uint64_t i = 0; i < n * ITEMS; i++) {
		uint32_t value = input[i % CHORE_WORDS];

		hits[value & 1] += value >> 28;
		kernel_filler(value, s->filler / 2);
	}
}

TEAM_PAIR(shared, own_atomics)
{
	atomic_ulong *done = slot(s, id, sizeof(*done), slow);

	for (uint64_t i = 0; i < n * ITEMS; i++) {
		KERNEL_KEEP(chore_do(&s->chore, i, 2));
		atomic_fetch_add_explicit(done, 1, memory_order_relaxed);
	}
}

TEAM_PAIR(shared, statistics)
{
	struct totals {
		uint64_t count, sum;
		uint32_t largest, flags;
	} *mine = slot(s, id, sizeof(*mine), slow);

	for (; n; n--)
		for (size_t i = 0; i < ITEMS; i++) {
			uint32_t value = s->chore.words[i];

			mine->count++;
			mine->sum += value;
			mine->largest = value > mine->largest ? value : mine->largest;
			mine->flags ^= value;
			KERNEL_KEEP(mine);
			kernel_filler(value, s->filler / 2);
		}
}

/* Cells dealt out in turn, against a block for each thread. */
TEAM_PAIR(shared, interleaved)
{
	uint32_t *cells = slot(s, id, sizeof(*cells), slow);
	size_t step = slow ? s->team.size : 1, count = s->cells;
	uint64_t random = id;

	for (uint64_t done = 0; done < n * ITEMS; done += count)
		for (size_t i = 0; i < count; i++) {
			cells[i * step] += (uint32_t)kernel_random(&random);
			KERNEL_KEEP(cells);
		}
}

/* bins[value][thread] against bins[thread][value]. */
TEAM_PAIR(shared, histogram)
{
	unsigned *bins = slot(s, id, sizeof(*bins), slow);
	size_t step = slow ? s->team.size : 1, count = s->cells;

	for (; n; n--)
		for (size_t i = 0; i < ITEMS; i++) {
			bins[((uint64_t)s->chore.words[i] * count >> 32) * step]++;
			kernel_filler(i, s->filler / 2);
		}
}

/* One thread counts beside a setting that the others only read. */
TEAM_PAIR(shared, setting)
{
	atomic_uint *progress = slot(s, 0, sizeof(*progress), slow);
	const volatile unsigned *threshold = slot(s, 1, sizeof(*progress), slow);
	uint64_t passed = 0;

	for (uint64_t i = 0; i < n * ITEMS; i++) {
		passed += chore_do(&s->chore, i, 1) > *threshold;
		if (id == 0)
			atomic_store(progress, (unsigned)i);
	}
	KERNEL_KEEP(passed);
}

TEAM_PAIR(shared, generators)
{
	volatile struct sampler {
		uint64_t random, inside;
		double sum;
	} *mine = slot(s, id, sizeof(*mine), slow);

	mine->sum = 0;
	for (uint64_t i = 0; i < n * ITEMS; i++) {
		uint64_t random = mine->random;
		double x = kernel_uniform(&random);

		mine->random = random;
		mine->inside += x < 0.5;
		mine->sum += x * x;
		kernel_filler(i, s->filler);
	}
}

TEAM_ALIKE(shared, only_read)
{
	const volatile uint32_t *limits = slot(s, id, 8, true);
	uint64_t over = 0;

	for (uint64_t i = 0; i < n * ITEMS; i++)
		over += chore_do(&s->chore, i, 1) > limits[i & 1];
	KERNEL_KEEP(over);
}

TEAM_ALIKE(shared, rarely_written)
{
	volatile uint64_t *result = slot(s, id, sizeof(*result), true);

	for (; n; n--)
		*result += chore_do(&s->chore, n, 2 * ITEMS);
}

static const struct kernel_family families[] = {
	{ "counters", setup, PAIR_OF(counters), team_stop },
	{ "own-atomics", setup, PAIR_OF(own_atomics), team_stop, .also = "atomic-churn" },
	{ "statistics", setup, PAIR_OF(statistics), team_stop },
	{ "interleaved", setup, PAIR_OF(interleaved), team_stop },
	{ "histogram", setup, PAIR_OF(histogram), team_stop },
	{ "setting", setup, PAIR_OF(setting), team_stop, .also = "atomic-churn" },
	{ "generators", setup, PAIR_OF(generators), team_stop },
	{ "only-read", setup, .fast = only_read_fast, team_stop },
	{ "rarely-written", setup, .fast = rarely_written_fast, team_stop },
};

KERNEL_REGISTER(words, families);
