/* What kind of code a burst is, as shares of its sample's time. A rate of some instructions cannot
 * tell a little of them everywhere from a part that consists of them; these can. */
#include "collector/probe/counts/trace.h"

/* The share of steps that go to variables on the stack: optimized code seldom has more than the
 * first, and unoptimized code seldom less than the second. */
#define FEW_STACK_VARIABLES 0.15
#define MANY_STACK_VARIABLES 0.35

enum {
	PLAIN_RUN = 2,
	/* A search is long if it makes so many comparisons without keeping anything. */
	LONG_SEARCH = 12,
	COMPARISONS_PER_TURN = 5, /* at least: a bisection or a tree turns at every other */
};

static bool is_plain(const struct step *step, struct mark_set marks)
{
	enum operation operation = step->instruction->operation;

	if (step->flags & (STEP_LOAD | STEP_STORE))
		return operation <= OP_COMPARE && !HAS_MARK(marks, PAST_L1) &&
		       !HAS_MARK(marks, CHAIN) && !HAS_MARK(marks, ATOMIC) &&
		       !HAS_MARK(marks, BLOCKED_FORWARD) && !HAS_MARK(marks, CROWDED_SET) &&
		       !HAS_MARK(marks, WRITTEN_ELSEWHERE) &&
		       !HAS_MARK(marks, BYTES_WRITTEN_ELSEWHERE);
	return operation <= OP_SELECT;
}

/* Steps that have no reason to hold the CPU up. A branch is left out, since it retires with its
 * comparison and no sample lands between them. */
void mark_plain(struct trace *trace)
{
	size_t run = 0;

	for (size_t i = 0; i < trace->burst.n; i++) {
		struct mark_set *marks = &trace->marks[i];
		bool branches = HAS_MARK(*marks, BRANCH);

		MARK_IF(*marks, STARTING, i < PLAIN_RUN);
		MARK_IF(*marks, BEHIND_PLAIN,
			run >= PLAIN_RUN && !branches && !HAS_MARK(*marks, AFTER_SURPRISE));
		if (branches ? !HAS_MARK(*marks, GUESSED) &&
				       !step_history(trace, i)->marked[MARK_SURPRISE]
			     : is_plain(&trace->steps[i], *marks))
			run++;
		else
			run = 0;
	}
}

/* The steps in stretches that compare much loaded data and store nothing. Unlike MARK_SEARCH, this
 * does not mind what is called or computed on the way, as by strcmp(). */
static size_t steps_of_long_searches(const struct trace *trace)
{
	size_t found = 0, start = 0, comparisons = 0, turns = 0;
	bool loaded = false; /* since the last comparison */

	for (size_t i = 0; i <= trace->burst.n; i++) {
		if (i < trace->burst.n && !HAS_MARK(trace->marks[i], STORE) &&
		    !HAS_MARK(trace->marks[i], TOTAL)) {
			loaded |= loads_data(trace->marks[i]);
			if (loaded && HAS_MARK(trace->marks[i], ON_KEY)) {
				comparisons++;
				turns += HAS_MARK(trace->marks[i], FLIP);
				loaded = false;
			}
			continue;
		}
		if (comparisons >= LONG_SEARCH && turns * COMPARISONS_PER_TURN <= comparisons)
			found += i - start;
		start = i;
		comparisons = turns = 0;
	}
	return found;
}

void measure_styles(struct trace *trace)
{
	double *measures = trace->measures, n = (double)trace->burst.n;
	double on_stack = (trace->counts[MARK_STACK_VARIABLE] / n - FEW_STACK_VARIABLES) /
			  (MANY_STACK_VARIABLES - FEW_STACK_VARIABLES);

	measures[MEASURE_STACK_BOUND] = CLAMP(on_stack, 0, 1);
	if (trace->counts[MARK_ON_KEY] >= LONG_SEARCH)
		measures[MEASURE_SEARCHING] = (double)steps_of_long_searches(trace) / n;
}
