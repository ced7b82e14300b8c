#include "collector/probe/counts/forks.h"

#include <math.h>

enum {
	WAY_BYTES = 16,
	MOST_FORKS = 64,
	SHADOW_STEPS = 5, /* after a misprediction, in which its samples land */
	/* Data in no order changes between rising and falling at two steps of three. */
	RUNS_PER_TURN = 4,
};

struct fork {
	struct way {
		uint64_t start, end;
		double landed;
	} ways[2];
	/* Of the data that was loaded last before each run. */
	int64_t value;
	bool rising;
	uint64_t runs, turns;
};

/* NULL if there is no room for it. */
static struct fork *fork_of(struct forks *forks, const struct instruction *branch)
{
	uint64_t low = MIN(branch->pc + branch->length, branch->target);
	uint64_t high = MAX(branch->pc + branch->length, branch->target);
	size_t index = map_get(&forks->by_pc, branch->pc);

	if (index != NONE)
		return &forks->all.at[index];
	if (forks->all.n >= MOST_FORKS)
		return NULL;
	map_put(&forks->by_pc, branch->pc, forks->all.n);
	*ARRAY_ADD(forks->all) = (struct fork){ .ways = { { low, MIN(low + WAY_BYTES, high), 0 },
							  { high, high + WAY_BYTES, 0 } } };
	return &forks->all.at[forks->all.n - 1];
}

static bool way_holds(const struct way *way, uint64_t pc)
{
	return pc >= way->start && pc < way->end;
}

static double balance_of(const struct fork *fork)
{
	double a = fork->ways[0].landed, b = fork->ways[1].landed;

	return a > 0 ? fmin(3 * fmin(a, b) / (a + b), 1) : 0;
}

static bool is_unordered(const struct fork *fork)
{
	return fork->turns > fork->runs / RUNS_PER_TURN;
}

/* Whether the data has turned from rising to falling, or back. Read as integers, sorted floats are
 * as steady as sorted integers. */
static bool data_turns(struct fork *fork, struct memory *memory, const struct step *load)
{
	struct value loaded = memory_load_value(memory, load->load_address,
						load->size >= 8	  ? 8
						: load->size == 4 ? 4
								  : 1);
	bool was_rising = fork->rising;

	if (loaded.unknown)
		return false;
	fork->rising = (int64_t)loaded.bits > fork->value;
	fork->value = (int64_t)loaded.bits;
	fork->runs++;
	fork->turns += fork->rising != was_rising;
	return fork->rising != was_rising;
}

void mark_surprises(struct trace *trace, struct forks *forks, struct memory *memory)
{
	const struct step *load = NULL;
	size_t shadow_end = 0;

	for (size_t i = 0; i < trace->burst.n; i++) {
		struct mark_set *marks = &trace->marks[i];
		bool surprises =
			HAS_MARK(*marks, IRREGULAR_BRANCH) || HAS_MARK(*marks, IRREGULAR_TARGET);

		MARK_IF(*marks, AFTER_SURPRISE, i < shadow_end);
		if (loads_data(*marks) && step_address(&trace->steps[i]))
			load = &trace->steps[i];
		if (HAS_MARK(*marks, GUESSED) && HAS_MARK(*marks, BRANCH)) {
			struct fork *fork = fork_of(forks, trace->steps[i].instruction);

			surprises = fork && load && data_turns(fork, memory, load) &&
				    is_unordered(fork) && balance_of(fork) > 0.5;
		}
		MARK_IF(*marks, SURPRISE, surprises);
		if (surprises && HAS_MARK(*marks, BRANCH))
			shadow_end = i + 1 + SHADOW_STEPS;
	}
}

void forks_land(struct forks *forks, uint64_t pc, double seconds)
{
	ARRAY_EACH(fork, forks->all)
		for (struct way *way = fork->ways; way < fork->ways + 2; way++)
			way->landed += way_holds(way, pc) ? seconds : 0;
}

void forks_forget_landings(struct forks *forks)
{
	ARRAY_EACH(fork, forks->all)
		fork->ways[0].landed = fork->ways[1].landed = 0;
}

double forks_balance(const struct forks *forks, uint64_t pc, bool unordered)
{
	double most = 0;

	ARRAY_EACH(fork, forks->all)
		if ((way_holds(&fork->ways[0], pc) || way_holds(&fork->ways[1], pc)) &&
		    (!unordered || is_unordered(fork)))
			most = fmax(most, balance_of(fork));
	return most;
}

void forks_clear(struct forks *forks)
{
	ARRAY_FREE(forks->all);
	map_clear(&forks->by_pc);
}
