/* Marks from the flow of values through registers and memory, timed with nominal latencies. */
#include "collector/probe/counts/trace.h"

enum {
	WORD_BYTES = 8,
	WORDS = PAGE_BYTES / WORD_BYTES,
	STORE_WINDOW = 96,  /* steps for which a store may still be waiting in the store queue */
	RELOAD_WINDOW = 12, /* steps within which an optimizer would have kept it in a register */
	WIDEST_ACCESS = 64,
	FORWARD_CYCLES = 2,
};

const uint8_t operation_cycles[OP_COUNT] = {
	[OP_INTEGER] = 1,	[OP_COMPARE] = 1,
	[OP_SELECT] = 1,	[OP_MULTIPLY] = 3,
	[OP_DIVIDE] = 14,	[OP_FLOAT_ADD] = 3,
	[OP_CONVERT] = 4,	[OP_FLOAT_MULTIPLY] = 4,
	[OP_FLOAT_DIVIDE] = 13, [OP_SQUARE_ROOT] = 18,
	[OP_SHUFFLE] = 2,	[OP_GATHER] = 12,
	[OP_CRYPTO] = 3,	[OP_X87] = 4,
	[OP_MICROCODED] = 30,
};

/* A step's result. Steps are numbered from 1 here, and 0 is "before the burst". */
struct result {
	uint32_t ready;	   /* cycle */
	uint16_t parent;   /* the input that came last */
	uint8_t jumps;	   /* loads that jumped, on the longest way to it */
	bool loaded;	   /* still just as it came from memory */
	bool from_stack;   /* just as it came from a variable on the stack */
	bool from_data;	   /* computed from a load that moves through data */
	bool fed;	   /* takes such data in beside its parent */
	enum measure wait; /* what its latency counts as */
};

struct flow {
	struct result results[BURST_ROOM + 1];
	uint16_t writer[REGISTER_COUNT];
	uint16_t last_store[WORDS]; /* by offset in the page, as the CPU first compares them */
};

static void depend_on(const struct flow *flow, struct result *result, uint16_t input)
{
	const struct result *other = &flow->results[input];

	result->jumps = MAX(result->jumps, other->jumps);
	result->from_data |= other->from_data;
	if (other->ready > result->ready) {
		uint16_t earlier = result->parent;

		result->ready = other->ready;
		result->parent = input;
		other = &flow->results[earlier];
	}
	result->fed |= other->from_data && other->ready + 2 * LOAD_CYCLES < result->ready;
}

static size_t word_count(uint64_t address, uint32_t size)
{
	return (address % WORD_BYTES + MIN(size, WIDEST_ACCESS) + WORD_BYTES - 1) / WORD_BYTES;
}

/* The store that the load at step `i` gets its value from, or 0. */
static uint16_t match_stores(struct trace *trace, const struct flow *flow, size_t i)
{
	const struct step *load = &trace->steps[i];
	uint64_t address = load->load_address;
	uint16_t latest = 0;

	for (size_t word = 0; word < word_count(address, load->size); word++) {
		uint16_t number = flow->last_store[(address / WORD_BYTES + word) % WORDS];

		if (!number)
			continue;

		const struct step *store = &trace->steps[number - 1];
		uint64_t gap = store->store_address - address + store->size - 1;

		if (gap < (uint64_t)load->size + store->size - 1)
			latest = MAX(latest, number);
		else if (i - (number - 1) < STORE_WINDOW &&
			 gap % PAGE_BYTES < (uint64_t)load->size + store->size - 1)
			MARK(trace->marks[i], ALIASED);
	}
	if (latest && i - (latest - 1) < STORE_WINDOW) {
		const struct step *store = &trace->steps[latest - 1];
		bool inside = address >= store->store_address &&
			      address + load->size <= store->store_address + store->size;

		MARK_IF(trace->marks[i], FORWARDED, inside && !HAS_MARK(trace->marks[i], STACK));
		MARK_IF(trace->marks[i], BLOCKED_FORWARD, !inside);
		MARK_IF(trace->marks[i], RELOADED,
			HAS_MARK(trace->marks[i], STACK_VARIABLE) &&
				i - (latest - 1) < RELOAD_WINDOW);
	}
	return latest;
}

static void follow_load(struct trace *trace, const struct flow *flow, size_t i,
			struct result *result)
{
	const struct step *step = &trace->steps[i];
	struct mark_set *marks = &trace->marks[i];
	uint16_t store = step_address(step) ? match_stores(trace, flow, i) : 0;

	trace->stored_by[i] = store;
	if (HAS_MARK(*marks, JUMP)) {
		MARK_IF(*marks, DEPENDENT, result->jumps >= 1);
		MARK_IF(*marks, CHASED, result->jumps >= 3);
		MARK_IF(*marks, FAR_CHASE, result->jumps >= 2 && HAS_MARK(*marks, PAST_L1));
	}
	/* A node's link counts even if another of its fields touched the line first. */
	if (HAS_MARK(*marks, JUMP) || HAS_MARK(*marks, SCATTERED))
		result->jumps = MIN(result->jumps + 1, 100);
	result->ready += LOAD_CYCLES;
	result->wait = MEASURE_WAIT_LOAD;
	result->from_data = loads_data(*marks);
	if (store && flow->results[store].ready + FORWARD_CYCLES > result->ready) {
		depend_on(flow, result, store);
		result->ready = flow->results[store].ready + FORWARD_CYCLES;
		result->parent = store;
		result->wait = MEASURE_WAIT_FORWARD;
	}
}

static enum measure wait_of(enum operation operation)
{
	if (operation == OP_MULTIPLY)
		return MEASURE_WAIT_MULTIPLY;
	if (operation == OP_DIVIDE || operation == OP_FLOAT_DIVIDE)
		return MEASURE_WAIT_DIVIDE;
	return operation >= OP_FLOAT_ADD && operation <= OP_CONVERT ? MEASURE_WAIT_FLOAT
								    : MEASURE_WAIT_INTEGER;
}

/* Marks a plain store by where its value comes from. */
static void mark_store(struct trace *trace, const struct flow *flow, size_t i)
{
	const struct instruction *instruction = trace->steps[i].instruction;
	struct mark_set *marks = &trace->marks[i];
	uint16_t writer = instruction->n_inputs ? flow->writer[instruction->inputs[0]] : 0;

	MARK_IF(*marks, SHUFFLED,
		HAS_MARK(*marks, STACK_VARIABLE) && flow->results[writer].from_stack);
	/* The value was made before the burst, or long before the store. */
	MARK_IF(*marks, FILL,
		HAS_MARK(*marks, STORE) && !HAS_MARK(*marks, REPEATED) && !HAS_MARK(*marks, COPY) &&
			(!writer || i - (writer - 1) > RELOAD_WINDOW ||
			 instruction->operation == OP_STRING));
}

static void follow_step(struct trace *trace, struct flow *flow, size_t i)
{
	const struct step *step = &trace->steps[i];
	const struct instruction *instruction = step->instruction;
	bool loads = step->flags & STEP_LOAD, moves = instruction->operation == OP_MOVE;
	struct result *result = &flow->results[i + 1];

	result->wait = wait_of(instruction->operation);
	trace->stored_by[i] = 0;
	for (size_t k = 0; k < instruction->n_address_inputs; k++)
		depend_on(flow, result, flow->writer[instruction->address_inputs[k]]);
	MARK_IF(trace->marks[i], FAR_JUMP,
		result->jumps < 2 && HAS_MARK(trace->marks[i], JUMP) &&
			HAS_MARK(trace->marks[i], PAST_L2));
	if (loads)
		follow_load(trace, flow, i, result);

	uint32_t operand_ready = result->ready;
	bool operand_is_data = loads && result->from_data;

	result->loaded = moves && operand_is_data;
	result->from_stack = moves && loads && HAS_MARK(trace->marks[i], STACK_VARIABLE);
	for (size_t k = 0; k < instruction->n_inputs; k++) {
		depend_on(flow, result, flow->writer[instruction->inputs[k]]);
		result->loaded |=
			moves && flow->results[flow->writer[instruction->inputs[k]]].loaded;
	}
	if (result->ready > operand_ready) {
		result->wait = wait_of(instruction->operation);
		result->fed |= operand_is_data;
	}
	result->ready += operation_cycles[instruction->operation];
	if (HAS_MARK(trace->marks[i], STORE) &&
	    (result->loaded || (loads && instruction->operation == OP_STRING))) {
		MARK(trace->marks[i], COPY);
		trace->measures[MEASURE_BYTES_COPIED] += MIN(step->size, PAGE_BYTES);
	}
	if ((step->flags & STEP_STORE) && !loads)
		mark_store(trace, flow, i);
	for (size_t k = 0; k < instruction->n_outputs; k++)
		flow->writer[instruction->outputs[k]] = (uint16_t)(i + 1);
	if ((step->flags & STEP_STORE) && step_address(step))
		for (size_t word = 0; word < word_count(step->store_address, step->size); word++)
			flow->last_store[(step->store_address / WORD_BYTES + word) % WORDS] =
				(uint16_t)(i + 1);
}

/* Walks the longest chain back, and shares out the time by which it outlasts issuing the burst. */
static void mark_chain(struct trace *trace, const struct flow *flow, size_t last)
{
	double cycles = flow->results[last].ready;
	double slack = cycles - (double)trace->burst.n / ISSUE_WIDTH - 4 * LOAD_CYCLES;
	double share_per_cycle = slack > 0 ? slack / cycles / cycles : 0;
	size_t steps = 0, fed = 0;

	trace->measures[MEASURE_CHAIN_CYCLES] = cycles;
	for (size_t at = last; at && slack > 0; at = flow->results[at].parent) {
		const struct result *result = &flow->results[at];

		MARK(trace->marks[at - 1], CHAIN);
		MARK_IF(trace->marks[at - 1], CHAIN_FED, result->fed);
		trace->measures[result->wait] +=
			share_per_cycle * (result->ready - flow->results[result->parent].ready);
		steps++;
		fed += result->fed;
	}
	if (fed * 16 >= steps)
		trace->measures[MEASURE_WAIT_FED] = trace->measures[MEASURE_WAIT_FLOAT] +
						    trace->measures[MEASURE_WAIT_INTEGER] +
						    trace->measures[MEASURE_WAIT_MULTIPLY];
}

void mark_flow(struct trace *trace)
{
	struct flow flow = { 0 };
	size_t last = 0;

	for (size_t i = 0; i < trace->burst.n; i++) {
		follow_step(trace, &flow, i);
		if (flow.results[i + 1].ready > flow.results[last].ready)
			last = i + 1;
	}
	mark_chain(trace, &flow, last);
}
