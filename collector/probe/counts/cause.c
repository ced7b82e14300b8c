#include "collector/probe/counts/cause.h"

/* Instructions retire in groups, so a sample may land this many past the one that stalled. */
#define SKID 6
/* A mark on one in so many of its runs is enough, as only some outcomes of a branch surprise. */
#define RUNS_PER_MARK 8

static bool may_stall(const struct trace *trace, size_t step)
{
	static const enum mark slow[] = {
		MARK_IRREGULAR_BRANCH, MARK_IRREGULAR_TARGET,  MARK_DIVIDE,  MARK_ATOMIC,
		MARK_LONG_LATENCY,     MARK_DENORMAL,	       MARK_PAST_L2, MARK_FAR_CHASE,
		MARK_BLOCKED_FORWARD,  MARK_WRITTEN_ELSEWHERE,
	};
	const struct history *history = step_history(trace, step);

	for (size_t i = 0; i < G_N_ELEMENTS(slow); i++)
		if (history->marked[slow[i]] * RUNS_PER_MARK > history->runs)
			return true;
	return false;
}

/* The last step at which the burst came back to the sample's instruction, or 0. */
static size_t last_return(const struct trace *trace)
{
	size_t step = trace->burst.n - 1;

	while (step && trace->steps[step].instruction != trace->steps[0].instruction)
		step--;
	return step;
}

/* The nearest step before `landing` that may stall, or else the very one before it. The search ends
 * where it leaves the function. */
static size_t likely_cause(const struct trace *trace, size_t landing)
{
	for (size_t step = landing; step-- > landing - MIN(landing, SKID);) {
		enum operation operation = trace->steps[step].instruction->operation;

		if (operation != OP_RETURN && may_stall(trace, step))
			return step;
		if (operation == OP_RETURN || operation == OP_CALL)
			break;
	}
	return landing - 1;
}

void note_cause(const struct trace *trace, const struct instruction *previous,
		const struct sighting *sighting, struct tally *tally)
{
	/* In a fault, the instruction itself is held up. */
	if (sighting->sample->in_kernel || sighting->in_library)
		return;

	size_t landing = last_return(trace);
	const struct instruction *cause =
		landing ? trace->steps[likely_cause(trace, landing)].instruction : NULL;
	bool in_caller = cause && cause->operation == OP_CALL;

	if (!cause || cause->operation == OP_RETURN) {
		if (!previous || previous->operation == OP_JUMP ||
		    previous->operation == OP_RETURN || previous->operation == OP_NOTHING)
			return;
		cause = previous;
	}
	tally_add_cause(tally, sighting->site, sighting->sample->seconds,
			space_locate_code(sighting->space, cause->pc), in_caller);
}
