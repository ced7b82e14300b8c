#include "collector/probe/counts/marks.h"

#define PER_INSTRUCTIONS "probe:weighted-instructions", 1000, "per 1,000 instructions"
#define OF_TIME "probe:sampled-seconds", 100, "% of samples"
#define OF_CPU_TIME "probe:covered-seconds", 100, "% of CPU time"

#define MARK_ROW(constant, name, telling, words)                                                   \
	{ { "probe:" name, PER_INSTRUCTIONS, words },                                              \
	  { "probe:time-behind-" name, OF_TIME, "time right after " words },                       \
	  telling },
#define MEASURE_ROW(constant, name, ...) { "probe:" name, __VA_ARGS__ },

static const struct ratio {
	const char *name, *denominator;
	double scale;
	const char *unit, *description;
} measures[] = { MEASURES(MEASURE_ROW) };

static const struct {
	struct ratio rate, time_behind;
	enum telling telling;
} marks[] = { MARKS(MARK_ROW) };

static size_t add_event(struct event_table *table, struct ratio ratio)
{
	const struct event event = {
		.name = (char *)ratio.name,
		.source = SOURCE_PROBE,
		.description = ratio.description,
		.denominator = (char *)ratio.denominator,
		.scale = ratio.scale,
		.unit = (char *)ratio.unit,
	};

	return event_table_add(table, &event);
}

void probe_events_add(struct probe_events *indexes, struct event_table *table)
{
	for (size_t i = 0; i < MEASURE_COUNT; i++)
		indexes->measure[i] = add_event(table, measures[i]);
	for (size_t i = 0; i < COUNTED_MARKS; i++) {
		indexes->rate[i] = add_event(table, marks[i].rate);
		indexes->time_behind[i] = add_event(table, marks[i].time_behind);
	}
}

bool measure_is_per_instruction(enum measure measure)
{
	return measure == MEASURE_INSTRUCTIONS ||
	       !g_strcmp0(measures[measure].denominator, measures[MEASURE_INSTRUCTIONS].name);
}

enum telling mark_telling(enum mark mark)
{
	return marks[mark].telling;
}

enum measure mark_nearness(enum mark mark)
{
	switch (mark) {
	case MARK_IRREGULAR_BRANCH:
		return MEASURE_NEAR_IRREGULAR_BRANCH;
	case MARK_IRREGULAR_TARGET:
		return MEASURE_NEAR_IRREGULAR_TARGET;
	case MARK_DIVIDE:
		return MEASURE_NEAR_DIVIDE;
	case MARK_WRITTEN_ELSEWHERE:
		return MEASURE_NEAR_SHARED;
	case MARK_LONE_ATOMIC:
		return MEASURE_NEAR_LONE_ATOMIC;
	default:
		return MEASURE_COUNT;
	}
}

enum measure mark_modelled(enum mark mark)
{
	static const struct {
		enum mark mark;
		enum measure measure;
	} pairs[] = {
		{ MARK_IRREGULAR_BRANCH, MEASURE_FOR_BRANCH },
		{ MARK_IRREGULAR_TARGET, MEASURE_FOR_TARGET },
		{ MARK_FAR_CHASE, MEASURE_FOR_FAR_CHASE },
		{ MARK_FAR_JUMP, MEASURE_FOR_RANDOM },
		{ MARK_THIN_PAGES, MEASURE_FOR_PAGE_WALK },
		{ MARK_SKIPPING, MEASURE_FOR_STRIDE },
		{ MARK_VECTOR_STREAM, MEASURE_FOR_STREAM },
		{ MARK_CROWDED_SET, MEASURE_FOR_CROWDED_SET },
		{ MARK_WRITTEN_ELSEWHERE, MEASURE_FOR_SHARED_LINE },
		{ MARK_BYTES_WRITTEN_ELSEWHERE, MEASURE_FOR_SHARED_BYTES },
		{ MARK_ATOMIC, MEASURE_FOR_ATOMIC },
		{ MARK_BLOCKED_FORWARD, MEASURE_FOR_BLOCKED_FORWARD },
		{ MARK_DIVIDE, MEASURE_FOR_DIVIDE },
		{ MARK_DENORMAL, MEASURE_FOR_DENORMAL },
		{ MARK_LONG_LATENCY, MEASURE_FOR_SLOW },
		{ MARK_COPY, MEASURE_LONG_COPY },
		{ MARK_POLL, MEASURE_SPINNING },
		{ MARK_REREAD, MEASURE_REPEATING_LONG },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
		if (pairs[i].mark == mark)
			return pairs[i].measure;
	return MEASURE_COUNT;
}

struct mark_set step_plain_marks(const struct step *step)
{
	static const struct mark_set scalar_marks[OP_COUNT] = {
		[OP_INTEGER] = ONLY_MARK(INTEGER),
		[OP_MULTIPLY] = ONLY_MARK(MULTIPLY),
		[OP_FLOAT_ADD] = ONLY_MARK(SCALAR_FLOAT),
		[OP_FLOAT_MULTIPLY] = ONLY_MARK(SCALAR_FLOAT),
	};
	static const struct mark_set operation_marks[OP_COUNT] = {
		[OP_SELECT] = ONLY_MARK(SELECT),       [OP_DIVIDE] = ONLY_MARK(DIVIDE),
		[OP_FLOAT_DIVIDE] = ONLY_MARK(DIVIDE), [OP_SQUARE_ROOT] = ONLY_MARK(LONG_LATENCY),
		[OP_X87] = ONLY_MARK(LONG_LATENCY),    [OP_MICROCODED] = ONLY_MARK(LONG_LATENCY),
		[OP_FENCE] = ONLY_MARK(LONG_LATENCY),  [OP_CRYPTO] = ONLY_MARK(CRYPTO),
		[OP_PAUSE] = ONLY_MARK(PAUSE),	       [OP_BRANCH] = ONLY_MARK(BRANCH),
		[OP_CALL] = ONLY_MARK(CALL),	       [OP_RETURN] = ONLY_MARK(CALL),
		[OP_SYSCALL] = ONLY_MARK(SYSCALL),     [OP_PREFETCH] = ONLY_MARK(PREFETCH),
	};
	const struct instruction *instruction = step->instruction;
	unsigned flags = instruction->flags;
	/* Scalar code copies whole vector registers too. */
	bool packed =
		instruction->vector_bytes && (instruction->operation != OP_MOVE || step->size);
	struct mark_set found = operation_marks[instruction->operation];

	if (packed)
		MARK(found, VECTOR);
	else
		marks_join(&found, scalar_marks[instruction->operation]);
	MARK_IF(found, ATOMIC, flags & INSTRUCTION_ATOMIC);
	MARK_IF(found, INDIRECT,
		(flags & INSTRUCTION_INDIRECT) && instruction->operation != OP_RETURN);
	MARK_IF(found, DENORMAL, step->flags & STEP_DENORMAL);
	MARK_IF(found, GUESSED, step->flags & STEP_GUESSED);
	if (!(step->flags & (STEP_LOAD | STEP_STORE)))
		return found;
	if (flags & INSTRUCTION_FRAME) {
		MARK(found, STACK);
		/* Pushes, pops, calls and returns have no address inputs. */
		MARK_IF(found, STACK_VARIABLE, instruction->n_address_inputs);
		return found;
	}
	MARK_IF(found, LOAD, step->flags & STEP_LOAD);
	MARK_IF(found, STORE, step->flags & STEP_STORE);
	MARK_IF(found, FIXED, flags & INSTRUCTION_FIXED_ADDRESS);
	return found;
}
