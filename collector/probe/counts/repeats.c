/* Finds work that was done before: the same instructions on the same values, in this burst or an
 * earlier one. A rolling hash covers the last 32 steps. It is looked up wherever it has a certain
 * form, so two bursts that pass through the same work choose the same places, wherever they start.
 */
#include "collector/probe/counts/trace.h"

#define GOLDEN 0x9e3779b97f4a7c15ULL

enum {
	HASHED_STEPS = 32,
	SPACING_BITS = 4, /* one step in 16 is looked up */
	MOST_UNKNOWN = HASHED_STEPS / 4,
	LONG_REPEAT = 256, /* steps */
};

static bool seen_before(struct done_work *done, uint64_t key)
{
	uint16_t *slot = &done->tags[(key >> 16) % G_N_ELEMENTS(done->tags)];
	uint16_t tag = (uint16_t)(key >> 40) | 1;
	bool again = *slot == tag;

	*slot = tag;
	return again;
}

/* An unknown result of this may be new each time. That of a comparison with an unknown key, as in
 * strlen() after a perf sample, tells nothing that the addresses do not. */
static bool computes(const struct instruction *instruction)
{
	return instruction->operation >= OP_MULTIPLY && instruction->operation <= OP_MICROCODED;
}

void measure_repeats(struct trace *trace, struct done_work *done)
{
	size_t n = trace->burst.n, looked = 0, run = 0, repeated = 0, in_long_runs = 0;
	uint32_t unknown = 0; /* a bit for each of the hashed steps */
	uint64_t hash = 0;

	for (size_t i = 0; i < n; i++) {
		bool known = !(trace->steps[i].flags & STEP_UNKNOWN);
		uint64_t mixed =
			((known ? trace->values[i] : 0) + (trace->steps[i].instruction->pc << 20)) *
			GOLDEN;

		hash = (hash << 64 / HASHED_STEPS) + (mixed ^ mixed >> 32);
		unknown = unknown << 1 | (!known && computes(trace->steps[i].instruction));
		if (i < HASHED_STEPS || hash * GOLDEN >> (64 - SPACING_BITS))
			continue;

		size_t steps = i - looked;

		looked = i;
		if (__builtin_popcount(unknown) > MOST_UNKNOWN || HAS_MARK(trace->marks[i], SPIN) ||
		    !seen_before(done, hash_mix(trace->space, hash))) {
			run = 0;
			continue;
		}
		repeated += steps;
		if (run + steps >= LONG_REPEAT)
			in_long_runs += run < LONG_REPEAT ? run + steps : steps;
		run += steps;
	}
	if (!looked)
		return;
	trace->measures[MEASURE_REPEATING] = (double)repeated / (double)looked;
	trace->measures[MEASURE_REPEATING_LONG] = (double)in_long_runs / (double)looked;
}
