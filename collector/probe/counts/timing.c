/* Plays a burst on a made-up out-of-order core, and shares its cycles out by what they wait for.
 * The numbers are those of a typical core. They need only rank the causes: the net learns how far
 * to believe each, and the samples show whether the stalls are real. */
#include "collector/probe/counts/trace.h"

enum {
	MODELLED_STEPS = 1024,	/* of a burst: more would cost time and tell little more */
	WINDOW = 256,		/* steps in flight */
	TAKEN_BRANCH_SLOTS = 2, /* of issue that it wastes */
	LINES_IN_FLIGHT = 256,
	/* Cycles. */
	MISPREDICTION = 16,
	L2_HIT = 14,
	L3_HIT = 48,
	MEMORY_ACCESS = 280,
	PAGE_WALK = 40,
	STORE_TO_LOAD = 6,
	BLOCKED_FORWARD = 18,
	ATOMIC = 14,
	LINE_TRANSFER = 80,
	DENORMAL = 40,
	PAUSE = 60,
	STRING_START = 20,
	/* How many misses of each kind overlap. */
	RANDOM_MISSES = 12,
	STRIDED_MISSES = 10,
	PREFETCHED_MISSES = 24,
	PAGE_WALKS = 4,
	SHARED_ACCESSES = 6,
	STRING_BYTES_PER_CYCLE = 16,
	LONGEST_STRING = 4 * PAGE_BYTES,
};

/* Times are in slots of issue, ISSUE_WIDTH to a cycle. Steps are numbered from 1. */
struct timed {
	uint32_t done;
	uint16_t parent; /* that it waited for */
	bool issued;	 /* it waited only to be issued, which `parent` held up last */
	uint8_t cause;	 /* the measure that its own time counts as */
	uint32_t own;	 /* that time */
};

/* A part of the core that takes one step at a time. */
struct unit {
	uint32_t free;
	uint16_t user;
};

struct core {
	struct timed steps[MODELLED_STEPS + 1];
	uint16_t writer[REGISTER_COUNT];
	uint16_t fetcher[LINES_IN_FLIGHT]; /* the step that missed each line */
	uint32_t issue;
	uint16_t gate; /* the step that last held up issue */
	struct unit memory, divider;
};

struct miss {
	unsigned latency, overlap; /* `overlap` is 0 for a hit */
	bool hidden;		   /* nothing waits out its latency */
	enum measure cause;
};

static struct miss miss_of(const struct trace *trace, struct mark_set marks)
{
	unsigned latency = HAS_MARK(marks, PAST_L3)   ? MEMORY_ACCESS
			   : HAS_MARK(marks, PAST_L2) ? L3_HIT
						      : L2_HIT;
	/* The first accesses of a burst were prefetched before it. */
	bool prefetches = 2 * trace->counts[MARK_PREFETCH] > trace->counts[MARK_JUMP];
	bool falsely = HAS_MARK(marks, WRITTEN_ELSEWHERE);

	if (trace->parallel && (falsely || HAS_MARK(marks, BYTES_WRITTEN_ELSEWHERE)))
		return (struct miss){ LINE_TRANSFER, HAS_MARK(marks, ATOMIC) ? 1 : SHARED_ACCESSES,
				      !HAS_MARK(marks, ATOMIC),
				      falsely ? MEASURE_FOR_SHARED_LINE
					      : MEASURE_FOR_SHARED_BYTES };
	if (HAS_MARK(marks, CROWDED_SET) && !HAS_MARK(marks, PAST_L2) && !HAS_MARK(marks, REPEATED))
		return (struct miss){ L2_HIT, 3, false, MEASURE_FOR_CROWDED_SET };
	if (HAS_MARK(marks, THIN_PAGES) && !HAS_MARK(marks, PAST_L3))
		return (struct miss){ latency + PAGE_WALK, PAGE_WALKS, false,
				      MEASURE_FOR_PAGE_WALK };
	if (!HAS_MARK(marks, NEW_LINE) || !HAS_MARK(marks, PAST_L1))
		return (struct miss){ 0 };
	if (HAS_MARK(marks, JUMP) || HAS_MARK(marks, SCATTERED))
		return (struct miss){ latency, RANDOM_MISSES, false,
				      HAS_MARK(marks, FAR_CHASE) ? MEASURE_FOR_FAR_CHASE
				      : prefetches		 ? MEASURE_FOR_STREAM
								 : MEASURE_FOR_RANDOM };
	if (!HAS_MARK(marks, SKIPPING))
		return (struct miss){ latency, PREFETCHED_MISSES, true, MEASURE_FOR_STREAM };
	if (HAS_MARK(marks, LARGE_STRIDE))
		return (struct miss){ latency, STRIDED_MISSES, false, MEASURE_FOR_STRIDE };
	return (struct miss){ latency, PREFETCHED_MISSES, true, MEASURE_FOR_STRIDE };
}

static inline bool wait_for(const struct core *core, struct timed *step, uint16_t other)
{
	if (core->steps[other].done <= step->done)
		return false;
	*step = (struct timed){ .done = core->steps[other].done,
				.parent = other,
				.cause = MEASURE_FOR_ISSUE };
	return true;
}

static inline void spend(struct timed *step, unsigned cycles, enum measure cause)
{
	if (cycles * ISSUE_WIDTH > step->own)
		step->cause = (uint8_t)cause;
	step->own += cycles * ISSUE_WIDTH;
	step->done += cycles * ISSUE_WIDTH;
}

static void occupy(struct unit *unit, struct timed *step, uint16_t number, unsigned slots)
{
	if (unit->free > step->done)
		*step = (struct timed){ .done = unit->free, .parent = unit->user };
	*unit = (struct unit){ step->done + slots, number };
}

static void time_access(const struct trace *trace, struct core *core, uint16_t number,
			struct timed *timed)
{
	const struct step *step = &trace->steps[number - 1];
	struct mark_set marks = trace->marks[number - 1];
	bool on_stack = !HAS_MARK(marks, LOAD) && !HAS_MARK(marks, STORE);
	struct miss miss = { 0 };
	uint64_t line = line_of(trace, step_address(step));
	uint16_t *fetcher = &core->fetcher[line % LINES_IN_FLIGHT];
	uint16_t store = trace->stored_by[number - 1];
	bool loads = step->flags & STEP_LOAD;

	if (!on_stack)
		miss = miss_of(trace, marks);
	if (miss.overlap) {
		occupy(&core->memory, timed, number, miss.latency * ISSUE_WIDTH / miss.overlap);
		spend(timed, loads && !miss.hidden ? miss.latency : LOAD_CYCLES, miss.cause);
		*fetcher = number;
	} else if (!loads) {
		return;
	} else if (store && wait_for(core, timed, store)) {
		spend(timed, on_stack ? STORE_TO_LOAD / 2 : STORE_TO_LOAD,
		      on_stack ? MEASURE_FOR_STACK_CHAIN : MEASURE_FOR_MEMORY_CHAIN);
	} else if (*fetcher && line_of(trace, step_address(&trace->steps[*fetcher - 1])) == line &&
		   wait_for(core, timed, *fetcher)) {
		timed->cause = core->steps[*fetcher].cause;
	} else {
		spend(timed, LOAD_CYCLES,
		      timed->issued || on_stack ? MEASURE_FOR_ISSUE : MEASURE_FOR_NEAR_CHASE);
	}
	if (HAS_MARK(marks, BLOCKED_FORWARD))
		spend(timed, BLOCKED_FORWARD, MEASURE_FOR_BLOCKED_FORWARD);
}

/* Returns whether nothing else goes on meanwhile. */
static bool time_operation(const struct step *step, struct mark_set marks, struct core *core,
			   uint16_t number, struct timed *timed)
{
	enum operation operation = step->instruction->operation;
	unsigned cycles = operation_cycles[operation];

	if (HAS_MARK(marks, DENORMAL)) {
		spend(timed, DENORMAL, MEASURE_FOR_DENORMAL);
		return true;
	}
	if (HAS_MARK(marks, ATOMIC) || operation == OP_FENCE) {
		spend(timed, ATOMIC, MEASURE_FOR_ATOMIC);
		return true;
	}
	switch (operation) {
	case OP_PAUSE:
		spend(timed, PAUSE, MEASURE_FOR_PAUSE);
		return true;
	case OP_STRING:
		spend(timed,
		      STRING_START + MIN(step->size, LONGEST_STRING) / STRING_BYTES_PER_CYCLE,
		      MEASURE_FOR_STREAM);
		return true;
	case OP_DIVIDE:
	case OP_FLOAT_DIVIDE:
	case OP_SQUARE_ROOT: /* only the floating-point divider is pipelined */
		occupy(&core->divider, timed, number,
		       cycles * ISSUE_WIDTH / (operation == OP_DIVIDE ? 2 : 3));
		spend(timed, cycles,
		      operation == OP_SQUARE_ROOT ? MEASURE_FOR_SLOW : MEASURE_FOR_DIVIDE);
		return false;
	case OP_X87:
	case OP_GATHER:
	case OP_MICROCODED:
		spend(timed, cycles, MEASURE_FOR_SLOW);
		return operation == OP_MICROCODED;
	default:
		spend(timed, cycles,
		      operation >= OP_FLOAT_ADD && operation <= OP_CONVERT
			      ? MEASURE_FOR_FLOAT_CHAIN
			      : MEASURE_FOR_INTEGER_CHAIN);
		return HAS_MARK(marks, BLOCKED_FORWARD);
	}
}

static void time_step(const struct trace *trace, struct core *core, uint16_t number)
{
	const struct step *step = &trace->steps[number - 1];
	const struct instruction *instruction = step->instruction;
	struct mark_set marks = trace->marks[number - 1];
	uint16_t oldest = number > WINDOW ? number - WINDOW : 0;

	if (core->steps[oldest].done > core->issue &&
	    !HAS_MARK(trace->marks[oldest - 1], PREFETCH)) {
		core->issue = core->steps[oldest].done;
		core->gate = oldest;
	}
	core->issue += 1 + (step->flags & STEP_TAKEN ? TAKEN_BRANCH_SLOTS : 0);

	struct timed timed = { core->issue, core->gate, true, MEASURE_FOR_ISSUE, 0 };

	if (step->flags & (STEP_LOAD | STEP_STORE)) {
		for (size_t k = 0; k < instruction->n_address_inputs; k++)
			wait_for(core, &timed, core->writer[instruction->address_inputs[k]]);
		time_access(trace, core, number, &timed);
	}
	for (size_t k = 0; k < instruction->n_inputs; k++)
		wait_for(core, &timed, core->writer[instruction->inputs[k]]);

	bool alone = time_operation(step, marks, core, number, &timed);

	if (alone || HAS_MARK(marks, SURPRISE)) {
		core->issue = timed.done + (alone ? 0 : MISPREDICTION * ISSUE_WIDTH);
		core->gate = number;
	}
	core->steps[number] = timed;
	for (size_t k = 0; k < instruction->n_outputs; k++)
		core->writer[instruction->outputs[k]] = number;
}

static bool is_quick(enum measure cause)
{
	return cause == MEASURE_FOR_ISSUE || cause == MEASURE_FOR_INTEGER_CHAIN ||
	       cause == MEASURE_FOR_FLOAT_CHAIN || cause == MEASURE_FOR_NEAR_CHASE ||
	       cause == MEASURE_FOR_STACK_CHAIN;
}

/* Walks the critical path back. The few quick steps that decide a mispredicted branch would have
 * been overlapped but for it, so they count as part of its cost. */
static void add_up_path(const struct trace *trace, const struct core *core, uint16_t last,
			double slots[MEASURE_COUNT])
{
	enum measure surprise = MEASURE_FOR_ISSUE;

	for (uint16_t at = last; at; at = core->steps[at].parent) {
		const struct timed *step = &core->steps[at];
		bool deciding = surprise != MEASURE_FOR_ISSUE && is_quick(step->cause);

		slots[deciding ? surprise : step->cause] +=
			step->issued ? step->own
				     : (double)step->done - core->steps[step->parent].done;
		if (!step->issued)
			continue;
		surprise = MEASURE_FOR_ISSUE;
		if (step->parent && HAS_MARK(trace->marks[step->parent - 1], SURPRISE)) {
			surprise = HAS_MARK(trace->marks[step->parent - 1], INDIRECT)
					   ? MEASURE_FOR_TARGET
					   : MEASURE_FOR_BRANCH;
			slots[surprise] += MISPREDICTION * ISSUE_WIDTH;
		}
	}
}

static size_t steps_before_waiting(const struct trace *trace)
{
	size_t most = MIN(trace->burst.n, MODELLED_STEPS), n = trace->counts[MARK_SPIN] ? 1 : most;

	while (n < most && !HAS_MARK(trace->marks[n], SPIN))
		n++;
	return n;
}

void measure_timing(struct trace *trace)
{
	struct core core = { 0 };
	double slots[MEASURE_COUNT] = { 0 }, stalls = 0, issue = 0;
	uint16_t n = (uint16_t)steps_before_waiting(trace), last = 0;

	for (uint16_t number = 1; number <= n; number++) {
		time_step(trace, &core, number);
		issue += 1 + (trace->steps[number - 1].flags & STEP_TAKEN ? TAKEN_BRANCH_SLOTS : 0);
		if (core.steps[number].done > core.steps[last].done)
			last = number;
	}
	add_up_path(trace, &core, last, slots);
	for (size_t m = MEASURE_FOR_ISSUE + 1; m <= MEASURE_LAST_CAUSE; m++)
		stalls += MAX(slots[m], 0);

	/* Without any stall, the steps would still have to be issued. */
	double total = core.steps[last].done, lost = MIN(total - issue, stalls) / total;

	for (size_t m = MEASURE_FOR_ISSUE + 1; m <= MEASURE_LAST_CAUSE && lost > 0; m++)
		trace->measures[m] = lost * MAX(slots[m], 0) / stalls;
	trace->measures[MEASURE_FOR_ISSUE] = 1 - lost;
	trace->measures[MEASURE_MODELLED_SPEED] = (double)n * ISSUE_WIDTH / total;
}
