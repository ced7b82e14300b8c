/* Marks on whole iterations of loops, by what they do: search, or work that vectors could do. */
#include "collector/probe/counts/trace.h"

enum {
	LONGEST_ITERATION = 200, /* steps */
	RUNS_PER_EXIT = 8,	 /* at least, for a branch that seldom changes its way */
};

/* Where the value in a register came from. Steps are numbered from 1 here, and 0 is "none". */
struct origin {
	uint64_t ancestors;		 /* a bit for each instruction on the way to it */
	const struct instruction *maker; /* the last that did more than move it */
	uint16_t load;			 /* the step that loaded it, give or take a constant */
	bool data;			 /* it depends on a load that moves through memory */
	bool polled;			 /* it depends on a load from the same place again */
	bool key;			 /* and on one that is not a pointer or an index */
};

/* The latest step that did each of these. */
struct latest {
	uint16_t store, stream, arithmetic;
	uint16_t total;	   /* added data to its own last result */
	uint16_t carry;	   /* depended on its own last result otherwise, and is no counter */
	uint16_t obstacle; /* could not be done for several elements at once */
	uint16_t poll;	   /* paused, or branched on what it loaded from the same place again */
	uint16_t progress; /* moved on through memory, or changed it, or computed */
	uint16_t back_edge, searched;
};

struct walk {
	struct origin registers[REGISTER_COUNT];
	struct latest latest;
};

static void mark_steps(struct trace *trace, size_t after, size_t last, enum mark mark)
{
	for (size_t i = after; i < last; i++)
		marks_add(&trace->marks[i], mark, true);
}

static void follow_address(struct trace *trace, struct walk *walk, uint16_t before, uint16_t now)
{
	const struct instruction *instruction = trace->steps[now - 1].instruction;

	for (size_t k = 0; k < instruction->n_address_inputs; k++) {
		const struct origin *input = &walk->registers[instruction->address_inputs[k]];

		if (!input->load)
			continue;
		step_history(trace, input->load - 1)->loads_links = true;
		if (input->load >= before)
			walk->latest.obstacle = now;
	}
}

static bool moves_stack(const struct instruction *instruction)
{
	bool moves = false;

	for (size_t k = 0; k < instruction->n_outputs; k++)
		moves |= instruction->outputs[k] == SNAPSHOT_SP;
	return moves;
}

static struct origin follow_value(const struct trace *trace, struct walk *walk, uint16_t now)
{
	const struct instruction *instruction = trace->steps[now - 1].instruction;
	enum operation operation = instruction->operation;
	uint64_t own_bit = 1ULL << instruction->number % 64;
	bool data = loads_data(trace->marks[now - 1]), moves = operation == OP_MOVE;
	bool feeds_itself = false;
	struct origin result = { .maker = instruction,
				 .load = data && moves ? now : 0,
				 .data = data,
				 .polled = HAS_MARK(trace->marks[now - 1], LOAD) &&
					   HAS_MARK(trace->marks[now - 1], REPEATED),
				 .key = data && !step_history(trace, now - 1)->loads_links };

	for (size_t k = 0; k < instruction->n_inputs; k++) {
		const struct origin *input = &walk->registers[instruction->inputs[k]];

		result.ancestors |= input->ancestors;
		result.data |= input->data;
		result.key |= input->key;
		result.polled |= input->polled;
		feeds_itself |= input->maker == instruction;
		if (instruction->n_inputs == 1 && !data && (moves || operation == OP_INTEGER))
			result.load = input->load;
		if (moves)
			result.maker = input->maker;
	}
	if (moves || operation == OP_COMPARE || !instruction->n_outputs || moves_stack(instruction))
		return result;
	if (result.data)
		walk->latest.arithmetic = now;
	if (feeds_itself && result.key)
		walk->latest.total = now;
	else if ((result.ancestors & own_bit) && !(feeds_itself && operation == OP_INTEGER))
		walk->latest.carry = now;
	result.ancestors |= own_bit;
	return result;
}

static bool is_obstacle(struct mark_set marks, bool on_data)
{
	bool in_order = HAS_MARK(marks, SCALAR_STREAM) || HAS_MARK(marks, REPEATED) ||
			HAS_MARK(marks, FIXED);

	if ((HAS_MARK(marks, LOAD) || HAS_MARK(marks, STORE)) && !in_order)
		return true;
	return HAS_MARK(marks, CALL) || HAS_MARK(marks, INDIRECT) || HAS_MARK(marks, ATOMIC) ||
	       HAS_MARK(marks, FORWARDED) || HAS_MARK(marks, RELOADED) ||
	       (HAS_MARK(marks, BRANCH) && on_data);
}

/* Between two runs of a branch on data that go the same way, nothing was kept: the loop only looks.
 */
static void mark_search(struct trace *trace, struct latest *latest, uint16_t before, uint16_t now)
{
	const struct history *history = step_history(trace, now - 1);
	struct mark_set marks = trace->marks[now - 1];

	if (HAS_MARK(marks, FLIP) || HAS_MARK(marks, GUESSED) ||
	    history->marked[MARK_FLIP] * RUNS_PER_EXIT > history->runs ||
	    MAX(latest->store, MAX(latest->total, latest->carry)) > before)
		return;
	mark_steps(trace, MAX(before, latest->searched), now, MARK_SEARCH);
	latest->searched = now;
}

static void mark_scalar_iteration(struct trace *trace, const struct latest *latest, uint16_t before,
				  uint16_t now)
{
	if (latest->back_edge != before || MAX(latest->obstacle, latest->carry) > before ||
	    MIN(latest->stream, latest->arithmetic) <= before)
		return;
	if (latest->total <= before)
		mark_steps(trace, before, now, MARK_INDEPENDENT);
	else if (latest->store <= before) /* or else each partial total may be needed */
		mark_steps(trace, before, now, MARK_REDUCTION);
}

static bool makes_progress(const struct step *step, struct mark_set marks)
{
	enum operation operation = step->instruction->operation;

	/* A failed attempt to take a lock leaves it as it was. One that no other thread uses only
	 * seems taken, since the burst's memory is newer than its registers. */
	if (HAS_MARK(marks, ATOMIC))
		return operation == OP_INTEGER || !HAS_MARK(marks, REPEATED) ||
		       HAS_MARK(marks, LONE_ATOMIC);
	return HAS_MARK(marks, STORE) || loads_data(marks) ||
	       (operation >= OP_MULTIPLY && operation <= OP_X87);
}

/* A loop that computes may check a flag too, and one that waits may count its attempts. */
static void mark_spin(struct trace *trace, const struct latest *latest, uint16_t before,
		      uint16_t now)
{
	if (latest->poll > before && MAX(latest->progress, latest->carry) <= before)
		mark_steps(trace, before, now, MARK_SPIN);
}

static void follow_step(struct trace *trace, struct walk *walk, uint16_t now)
{
	const struct step *step = &trace->steps[now - 1];
	const struct instruction *instruction = step->instruction;
	struct history *history = step_history(trace, now - 1);
	struct mark_set marks = trace->marks[now - 1];
	struct latest *latest = &walk->latest;
	uint16_t before = HAS_MARK(marks, FIRST_VISIT) ? 0 : history->step;
	bool loops = before && now - before <= LONGEST_ITERATION;

	history->step = now;
	follow_address(trace, walk, before, now);

	struct origin result = follow_value(trace, walk, now);

	for (size_t k = 0; k < instruction->n_outputs; k++)
		walk->registers[instruction->outputs[k]] = result;
	if (HAS_MARK(marks, STORE))
		latest->store = now;
	if (HAS_MARK(marks, SCALAR_STREAM))
		latest->stream = now;
	if (HAS_MARK(marks, PAUSE) || (HAS_MARK(marks, BRANCH) && result.polled))
		latest->poll = now;
	if (makes_progress(step, marks))
		latest->progress = now;
	MARK_IF(trace->marks[now - 1], TOTAL, latest->total == now);
	MARK_IF(trace->marks[now - 1], ON_KEY, HAS_MARK(marks, BRANCH) && result.key);
	if (is_obstacle(marks, result.key))
		latest->obstacle = now;
	if (loops && HAS_MARK(marks, BRANCH) && result.key)
		mark_search(trace, latest, before, now);
	if ((step->flags & STEP_TAKEN) && instruction->target &&
	    instruction->target <= instruction->pc) {
		if (loops) {
			mark_scalar_iteration(trace, latest, before, now);
			mark_spin(trace, latest, before, now);
		}
		latest->back_edge = now;
	}
}

void mark_iterations(struct trace *trace)
{
	struct walk walk = { 0 };

	for (size_t i = 0; i < trace->burst.n; i++)
		follow_step(trace, &walk, (uint16_t)(i + 1));
}
