#include <stdatomic.h>

#include "kernels/support/chore.h"
#include "kernels/support/threads.h"

static const struct pathology words = {
	.name = "true-sharing",
	.group = "threads",
	.headline = "several threads keep writing the same variable",
	.help = "give each thread its own copy and combine them at the end, or update in batches",
	.what = "A counter, sum, reference count or small table is updated by every thread, usually "
		"with atomic instructions.",
	.why = "Each update must first fetch the cache line from the core that wrote it last, so the "
	       "updates run one at a time at tens of nanoseconds each. Padding does not help.",
	.leave = "Leave it when every thread must see the exact value at every moment.",
	.before = "for (i = 0; i < n; i++)\n\tatomic_fetch_add(&hits, test(i));\n",
	.after = "for (i = 0; i < n; i++)\n\tmine += test(i);\natomic_fetch_add(&hits, mine);\n",
};

enum {
	ITEMS = 512, /* in a unit */
	BINS = 256,
};

struct totals {
	struct team team;
	struct chore chore;
	size_t bins;
	struct tally {
		alignas(TEAM_APART) atomic_ulong count;
		_Atomic double sum;
		atomic_uint bins[BINS];
	} common, own[TEAM_MAX];
};

static void *setup(const struct kernel_params *params)
{
	struct totals *s = params->allocate(params, sizeof(*s));

	s->chore = chore_new(params, 1, 12);
	s->bins = kernel_between(4, BINS, params->size);
	return team_start(&s->team, params, team_usual_size(params)) ? s : NULL;
}

TEAM_PAIR(totals, counter)
{
	uint64_t mine = 0;

	for (uint64_t i = 0; i < n * ITEMS; i++) {
		uint64_t found = chore_do(&s->chore, i, 1) & 3;

		if (slow)
			atomic_fetch_add_explicit(&s->common.count, found, memory_order_relaxed);
		else
			mine += found;
	}
	s->common.count += mine;
}

PAIR_INLINE void add_real(_Atomic double *sum, double amount)
{
	double seen = atomic_load_explicit(sum, memory_order_relaxed);

	while (!atomic_compare_exchange_weak(sum, &seen, seen + amount))
		continue;
}

TEAM_PAIR(totals, real_sum)
{
	double mine = 0;

	for (uint64_t i = 0; i < n * ITEMS; i++) {
		double term = (double)(chore_do(&s->chore, i, 1) & 255) - 127.5;

		if (slow)
			add_real(&s->common.sum, term);
		else
			mine += term;
	}
	add_real(&s->common.sum, mine);
}

TEAM_PAIR(totals, references)
{
	for (uint64_t i = 0; i < n * ITEMS; i++) {
		if (slow)
			atomic_fetch_add(&s->common.count, 1);
		KERNEL_KEEP(chore_do(&s->chore, i, 2));
		if (slow && atomic_fetch_sub(&s->common.count, 1) == 0)
			return;
	}
}

TEAM_PAIR(totals, histogram)
{
	unsigned mine[BINS] = { 0 };

	for (uint64_t i = 0; i < n * ITEMS; i++) {
		size_t bin = (uint64_t)s->chore.words[(i + id * 99) % CHORE_WORDS] * s->bins >> 32;

		KERNEL_KEEP(chore_do(&s->chore, i, 1));
		if (slow)
			s->common.bins[bin]++;
		else
			mine[bin]++;
	}
	for (size_t bin = 0; !slow && bin < s->bins; bin++)
		s->common.bins[bin] += mine[bin];
}

TEAM_PAIR(totals, tickets)
{
	const uint64_t chunk = slow ? 1 : ITEMS;

	for (uint64_t done = 0; done < n * ITEMS; done += chunk) {
		uint64_t first = atomic_fetch_add(&s->common.count, chunk);

		for (uint64_t job = first; job < first + chunk; job++)
			KERNEL_KEEP(chore_do(&s->chore, job, 1));
	}
}

/* Plain loads and stores of rough statistics, with no locked instruction. */
TEAM_PAIR(totals, unlocked)
{
	atomic_uint *seen = slow ? s->common.bins : s->own[id].bins;

	for (uint64_t i = 0; i < n * ITEMS; i++) {
		uint32_t word = s->chore.words[i % CHORE_WORDS];
		atomic_uint *bin = &seen[(uint64_t)word * s->bins >> 32];
		unsigned before = atomic_load_explicit(bin, memory_order_relaxed);

		atomic_store_explicit(bin, before + (unsigned)chore_do(&s->chore, i, 1),
				      memory_order_relaxed);
	}
}

TEAM_ALIKE(totals, own_atomic)
{
	for (uint64_t i = 0; i < n * ITEMS; i++)
		s->own[id].count += chore_do(&s->chore, i, 8);
}

TEAM_ALIKE(totals, stop_flag)
{
	for (uint64_t i = 0; i < n * ITEMS && !atomic_load(&s->common.count); i++)
		KERNEL_KEEP(chore_do(&s->chore, i, 1));
}

static const struct kernel_family families[] = {
	{ "counter", setup, PAIR_OF(counter), team_stop },
	{ "real-sum", setup, PAIR_OF(real_sum), team_stop, .also = "dependency-chain" },
	{ "references", setup, PAIR_OF(references), team_stop },
	{ "histogram", setup, PAIR_OF(histogram), team_stop },
	{ "tickets", setup, PAIR_OF(tickets), team_stop },
	{ "unlocked", setup, PAIR_OF(unlocked), team_stop },
	{ "own-atomic", setup, .fast = own_atomic_fast, team_stop, .also = "atomic-churn" },
	{ "stop-flag", setup, .fast = stop_flag_fast, team_stop },
};

KERNEL_REGISTER(words, families);
