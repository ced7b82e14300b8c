#include "collector/probe/counts/stalls.h"

#include <math.h>

/* Instructions retire in groups, so a sample may land a little past the one that stalled. */
#define SKID_BLAME 0.4

enum {
	/* A history soon forgets in a tight loop, so the samples there are blamed every so many
	 * bursts, once the marks have had time to settle. */
	BLAMING_INTERVAL = 16,
	SETTLING_BURSTS = 48,
	MOST_NEAR = G_N_ELEMENTS((struct history){ 0 }.before),
};

/* Seconds, by the marks right behind the samples and by those shortly before them. */
struct blamed {
	double seconds;
	float behind[COUNTED_MARKS], near[MARK_COUNT];
};

/* The instructions that ran before a stall's, the latest first. */
struct suspects {
	const struct history *at[MOST_NEAR];
	size_t n, right_behind;
};

struct stall {
	size_t site;
	uint32_t instruction; /* that the samples landed on */
	uint64_t pc;
	double seconds;
	double in_user_code;   /* the part of them outside system calls */
	struct blamed *blamed; /* so far, or NULL */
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

static struct suspects suspects_of(const struct stall *stall, const struct histories *histories)
{
	const struct history *here = &histories->by_instruction.at[stall->instruction];
	struct suspects near = { 0 };

	for (; near.n < MOST_NEAR && here->before[near.n]; near.n++)
		near.at[near.n] = &histories->by_instruction.at[here->before[near.n] - 1];
	/* A comparison and its branch retire as one. */
	near.right_behind = MIN(near.n, near.n && near.at[0]->marked[MARK_BRANCH] ? 2 : 1);
	return near;
}

/* Blames the stall's new seconds on the marks as they are now. */
static void blame_stall(struct stall *stall, const struct histories *histories)
{
	const struct suspects near = suspects_of(stall, histories);

	if (!stall->blamed)
		stall->blamed = g_new0(struct blamed, 1);

	double seconds = stall->seconds - stall->blamed->seconds;

	for (size_t m = 0; m < MARK_COUNT && seconds > 0; m++) {
		double nearby = blame(near.at, near.n, m);

		stall->blamed->near[m] += (float)(seconds * nearby);
		if (m < COUNTED_MARKS)
			stall->blamed->behind[m] +=
				(float)(seconds * fmax(blame(near.at, near.right_behind, m),
						       SKID_BLAME * nearby));
	}
	stall->blamed->seconds = stall->seconds;
}

static void blame_recent_stalls(struct stalls *stalls, const struct histories *histories)
{
	ARRAY_EACH(index, stalls->recent) {
		struct stall *stall = &stalls->all.at[*index];

		if (histories->by_instruction.at[stall->instruction].runs > UINT8_MAX / 2)
			blame_stall(stall, histories);
	}
	stalls->recent.n = 0;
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
			(struct stall){ site, number, trace->steps[0].instruction->pc, 0, 0, NULL };
		map_put(&stalls->by_site, key, index);
	}
	stalls->all.at[index].seconds += trace->sample->seconds;
	if (!trace->sample->at_syscall)
		stalls->all.at[index].in_user_code += trace->sample->seconds;
	*ARRAY_ADD(stalls->recent) = index;
	if (++stalls->bursts >= SETTLING_BURSTS && stalls->bursts % BLAMING_INTERVAL == 0)
		blame_recent_stalls(stalls, trace->histories);
}

static double doublings(double bytes, const struct cpu *cpu)
{
	return fmin(log2(fmax(bytes / (double)cpu->l1_bytes, 1)), 13);
}

static void charge_stall(struct stall *stall, const struct histories *histories,
			 const struct cpu *cpu, const struct probe_events *events,
			 struct tally *tally)
{
	const struct suspects near = suspects_of(stall, histories);
	double measures[MEASURE_COUNT] = { 0 };

	blame_stall(stall, histories);
	for (size_t m = 0; m < COUNTED_MARKS; m++)
		tally_add(tally, stall->site, events->time_behind[m], stall->blamed->behind[m]);
	for (size_t i = 0; i < near.right_behind; i++) {
		if (!near.at[i]->access)
			continue;

		const struct access_history *access =
			&histories->accesses.at[near.at[i]->access - 1];

		measures[MEASURE_STALL_SPAN] = stall->seconds * doublings(access_span(access), cpu);
		measures[MEASURE_STALL_REACH] =
			stall->seconds * doublings(access_reach(access), cpu);
	}
	for (size_t m = 0; m < MARK_COUNT; m++)
		if (mark_nearness(m) != MEASURE_COUNT)
			measures[mark_nearness(m)] = stall->blamed->near[m];
	for (size_t m = 0; m < MEASURE_COUNT; m++)
		tally_add(tally, stall->site, events->measure[m], measures[m]);
	g_clear_pointer(&stall->blamed, g_free); /* or a large program's would pile up */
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
	stalls_clear(stalls);
}

void stalls_clear(struct stalls *stalls)
{
	ARRAY_EACH(stall, stalls->all)
		g_free(stall->blamed);
	ARRAY_FREE(stalls->all);
	ARRAY_FREE(stalls->recent);
	map_clear(&stalls->by_site);
	forks_clear(&stalls->forks);
	stalls->bursts = 0;
}
