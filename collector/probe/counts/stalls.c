#include "collector/probe/counts/stalls.h"

#include <math.h>

/* Instructions retire in groups, so a sample may land a little past the one that stalled. */
#define SKID_BLAME 0.4

struct stall {
	size_t site;
	uint32_t instruction; /* that the samples landed on */
	uint64_t pc;
	double seconds;
	double in_user_code; /* the part of them outside system calls */
};

static inline void remember_marks(struct history *history, struct mark_set marks,
				  unsigned counts[MARK_COUNT])
{
	if (history->runs == UINT8_MAX) {
		history->runs /= 2;
		for (size_t m = 0; m < MARK_COUNT; m++)
			history->marked[m] /= 2;
	}
	history->runs++;
	MARKS_EACH(mark, marks) {
		history->marked[mark]++;
		counts[mark]++;
	}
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

	memset(trace->counts, 0, sizeof(trace->counts));
	for (size_t i = 0; i < trace->burst.n; i++)
		remember_marks(step_history(trace, i), trace->marks[i], trace->counts);
	forks_land(&stalls->forks, trace->steps[0].instruction->pc, trace->sample->seconds);
	measure_concentration(trace);
	if (previous && !here->before[0]) {
		struct history *history = &trace->histories->by_instruction.at[previous->number];

		here->before[0] = previous->number + 1;
		if (!history->runs)
			remember_marks(history,
				       step_plain_marks(&(struct step){ .instruction = previous }),
				       (unsigned[MARK_COUNT]){ 0 });
	}
	if (index == NONE) {
		index = stalls->all.n;
		*ARRAY_ADD(stalls->all) =
			(struct stall){ site, number, trace->steps[0].instruction->pc, 0, 0 };
		map_put(&stalls->by_site, key, index);
	}
	stalls->all.at[index].seconds += trace->sample->seconds;
	if (!trace->sample->at_syscall)
		stalls->all.at[index].in_user_code += trace->sample->seconds;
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

	for (size_t m = 0; m < COUNTED_MARKS; m++)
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

/* These go by the marks of the very instruction that the samples landed on, which cover all the
 * ways that lead to it. */
static void charge_landing(const struct stall *stall, const struct history *here,
			   const struct forks *forks, const struct probe_events *events,
			   struct tally *tally)
{
	double recovering =
		fmax(blame(&here, 1, MARK_AFTER_SURPRISE), forks_balance(forks, stall->pc, true));
	/* The first steps of a burst have none before them, and so no such mark. */
	double runs = here->runs - here->marked[MARK_STARTING];
	double plain = runs > 0 ? fmin(here->marked[MARK_BEHIND_PLAIN] / runs, 1) : 0;
	double at_full_speed = stall->in_user_code * plain * (1 - recovering);

	tally_add(tally, stall->site, events->measure[MEASURE_TWO_WAY],
		  stall->seconds * forks_balance(forks, stall->pc, false));
	tally_add(tally, stall->site, events->measure[MEASURE_RECOVERING],
		  stall->in_user_code * recovering);
	tally_add(tally, stall->site, events->measure[MEASURE_PLAIN_TIME], at_full_speed);
	tally_add(tally, stall->site, events->measure[MEASURE_FULL_SPEED], at_full_speed);
}

void stalls_charge(struct stalls *stalls, const struct histories *histories, const struct cpu *cpu,
		   const struct probe_events *events, struct tally *tally)
{
	/* A fork has missed the samples from before it was found. */
	forks_forget_landings(&stalls->forks);
	ARRAY_EACH(stall, stalls->all)
		forks_land(&stalls->forks, stall->pc, stall->seconds);
	ARRAY_EACH(stall, stalls->all) {
		charge_stall(stall, histories, cpu, events, tally);
		charge_landing(stall, &histories->by_instruction.at[stall->instruction],
			       &stalls->forks, events, tally);
	}
	ARRAY_FREE(stalls->all);
	map_clear(&stalls->by_site);
	forks_clear(&stalls->forks);
}
