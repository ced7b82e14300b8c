#include "collector/probe/counts/stalls.h"

#include <math.h>

/* Instructions retire in groups, so a sample may land a little past the one that stalled. */
#define SKID_BLAME 0.4

struct stall {
	size_t site;
	uint32_t instruction; /* that the samples landed on */
	uint64_t pc;
	double seconds;
};

/* A branch on a value that bursts do not know, as on a vector register after a perf sample. Only
 * the samples can tell whether it is mispredicted: they then land at the start of both ways. */
struct fork {
	struct way {
		uint64_t start, end;
		double landed;
	} ways[2];
};

enum {
	WAY_BYTES = 16,
	MOST_FORKS = 64,
};

static void note_fork(struct stalls *stalls, const struct instruction *branch)
{
	uint64_t low = MIN(branch->pc + branch->length, branch->target);
	uint64_t high = MAX(branch->pc + branch->length, branch->target);

	if (stalls->forks.n >= MOST_FORKS || map_get(&stalls->forks_by_pc, branch->pc) != NONE)
		return;
	map_put(&stalls->forks_by_pc, branch->pc, stalls->forks.n);
	*ARRAY_ADD(stalls->forks) = (struct fork){ { { low, MIN(low + WAY_BYTES, high), 0 },
						     { high, high + WAY_BYTES, 0 } } };
}

static bool way_holds(const struct way *way, uint64_t pc)
{
	return pc >= way->start && pc < way->end;
}

/* From 0 to 1: how evenly samples divide between the ways of a fork that `pc` lies behind. */
static double fork_balance(const struct stalls *stalls, uint64_t pc)
{
	double most = 0;

	ARRAY_EACH(fork, stalls->forks) {
		double a = fork->ways[0].landed, b = fork->ways[1].landed;

		if (a > 0 && (way_holds(&fork->ways[0], pc) || way_holds(&fork->ways[1], pc)))
			most = fmax(most, fmin(3 * fmin(a, b) / (a + b), 1));
	}
	return most;
}

static void remember_marks(struct history *history, struct mark_set marks)
{
	if (history->runs == UINT8_MAX) {
		history->runs /= 2;
		for (size_t m = 0; m < MARK_COUNT; m++)
			history->marked[m] /= 2;
	}
	history->runs++;
	MARKS_EACH(mark, marks)
		history->marked[mark]++;
}

/* How much of the time of the burst's code has landed on the very instruction that this one did. */
static void measure_concentration(struct trace *trace)
{
	struct history *here = step_history(trace, 0);
	double landed = 0, runs = 0;

	for (size_t i = 0; i < trace->burst.n; i++) {
		if (HAS_MARK(trace->marks[i], FIRST_VISIT))
			landed += step_history(trace, i)->landed;
		runs += trace->steps[i].instruction == trace->steps[0].instruction;
	}
	if (landed > 0) {
		trace->measures[MEASURE_CONCENTRATION] = here->landed / landed;
		trace->measures[MEASURE_EXCESS] =
			fmin(here->landed / landed * (double)trace->burst.n / runs, 64);
	}
	here->landed += (float)trace->sample->seconds;
}

void stalls_add(struct stalls *stalls, struct trace *trace, size_t site,
		const struct instruction *previous)
{
	struct history *here = step_history(trace, 0);
	uint32_t number = trace->steps[0].instruction->number;
	uint64_t key = hash_mix(site, number);
	size_t index = map_get(&stalls->by_site, key);

	for (size_t i = 0; i < trace->burst.n; i++) {
		remember_marks(step_history(trace, i), trace->marks[i]);
		if (HAS_MARK(trace->marks[i], GUESSED) && HAS_MARK(trace->marks[i], BRANCH))
			note_fork(stalls, trace->steps[i].instruction);
	}
	measure_concentration(trace);
	if (previous && !here->before[0]) {
		struct history *history = &trace->histories->by_instruction.at[previous->number];

		here->before[0] = previous->number + 1;
		if (!history->runs)
			remember_marks(history,
				       step_plain_marks(&(struct step){ .instruction = previous }));
	}
	if (index == NONE) {
		index = stalls->all.n;
		*ARRAY_ADD(stalls->all) =
			(struct stall){ site, number, trace->steps[0].instruction->pc, 0 };
		map_put(&stalls->by_site, key, index);
	}
	stalls->all.at[index].seconds += trace->sample->seconds;
}

/* A mark on a third of the runs explains a stall as well as one on all of them. */
static double blame(const struct history *const *suspects, size_t n, enum mark mark)
{
	double most = 0;

	for (size_t i = 0; i < n; i++)
		if (suspects[i]->runs)
			most = fmax(most,
				    fmin(3.0 * suspects[i]->marked[mark] / suspects[i]->runs, 1));
	return most;
}

static double doublings(double bytes, const struct cpu *cpu)
{
	return fmin(log2(fmax(bytes / (double)cpu->l1_bytes, 1)), 13);
}

static void charge_stall(const struct stall *stall, const struct histories *histories,
			 const struct cpu *cpu, const struct probe_events *events,
			 struct tally *tally)
{
	const struct history *here = &histories->by_instruction.at[stall->instruction];
	const struct history *near[G_N_ELEMENTS(here->before)];
	double measures[MEASURE_COUNT] = { 0 };
	size_t n = 0;

	for (; n < G_N_ELEMENTS(near) && here->before[n]; n++)
		near[n] = &histories->by_instruction.at[here->before[n] - 1];

	/* A comparison and its branch retire as one. */
	size_t behind = MIN(n, n && near[0]->marked[MARK_BRANCH] ? 2 : 1);

	for (size_t m = 0; m < MARK_COUNT; m++)
		tally_add(tally, stall->site, events->time_behind[m],
			  stall->seconds *
				  fmax(blame(near, behind, m), SKID_BLAME * blame(near, n, m)));
	for (size_t i = 0; i < behind; i++) {
		if (!near[i]->access)
			continue;

		const struct access_history *access = &histories->accesses.at[near[i]->access - 1];

		measures[MEASURE_STALL_SPAN] = doublings(access_span(access), cpu);
		measures[MEASURE_STALL_REACH] = doublings(access_reach(access), cpu);
	}
	for (size_t m = 0; m < MARK_COUNT; m++)
		if (mark_nearness(m) != MEASURE_COUNT)
			measures[mark_nearness(m)] = blame(near, n, m);
	for (size_t m = 0; m < MEASURE_COUNT; m++)
		tally_add(tally, stall->site, events->measure[m], stall->seconds * measures[m]);
}

void stalls_charge(struct stalls *stalls, const struct histories *histories, const struct cpu *cpu,
		   const struct probe_events *events, struct tally *tally)
{
	ARRAY_EACH(fork, stalls->forks)
		ARRAY_EACH(stall, stalls->all)
			for (struct way *way = fork->ways; way < fork->ways + 2; way++)
				way->landed += way_holds(way, stall->pc) ? stall->seconds : 0;
	ARRAY_EACH(stall, stalls->all) {
		charge_stall(stall, histories, cpu, events, tally);
		tally_add(tally, stall->site, events->measure[MEASURE_TWO_WAY],
			  stall->seconds * fork_balance(stalls, stall->pc));
	}
	ARRAY_FREE(stalls->all);
	ARRAY_FREE(stalls->forks);
	map_clear(&stalls->by_site);
	map_clear(&stalls->forks_by_pc);
}
