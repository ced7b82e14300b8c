/* Marks on branches, calls and code. */
#include "base/map.h"
#include "collector/probe/counts/trace.h"

enum {
	SYMBOL_BITS = 3,
	RECENT_SYMBOLS = 6,
	DISTANT_SYMBOLS = 20,
	SHORT_CALL_STEPS = 24,
	CALL_DEPTH = 64,
};

/* The outcomes of the last branches that were not foregone conclusions. */
struct path {
	uint64_t symbols;
	unsigned length;
};

/* Gives the outcome that followed this context last time, if it has been seen, and learns. */
static void recall(struct prediction *table, size_t size, uint64_t context, uint16_t outcome,
		   uint16_t *predicted)
{
	struct prediction *entry = &table[context % size];
	uint16_t tag = (uint16_t)(context >> 48) | 1;

	if (entry->tag == tag)
		*predicted = entry->outcome;
	*entry = (struct prediction){ tag, outcome };
}

/* A predictor that remembers from burst to burst, as the CPU's does: a pattern that looks random
 * within one burst but keeps coming back is not irregular. */
static void predict(struct predictor *predictor, struct path *path, uint64_t pc,
		    struct history *history, uint16_t outcome, enum mark irregular,
		    struct mark_set *marks)
{
	uint16_t predicted = (uint16_t)history->outcome;
	bool flipped = history->runs && predicted != outcome;

	history->outcome = outcome;
	MARK_IF(*marks, FLIP, flipped);
	if (history->marked[MARK_FLIP] * 24 <= history->runs) {
		marks_add(marks, irregular, flipped);
		return;
	}

	uint64_t recent = path->symbols & ((1ULL << SYMBOL_BITS * RECENT_SYMBOLS) - 1);
	uint64_t distant = path->symbols & ((1ULL << SYMBOL_BITS * DISTANT_SYMBOLS) - 1);
	bool warm = path->length >= RECENT_SYMBOLS;

	if (warm)
		recall(predictor->recent, G_N_ELEMENTS(predictor->recent), hash_mix(pc, recent),
		       outcome, &predicted);
	if (path->length >= DISTANT_SYMBOLS)
		recall(predictor->distant, G_N_ELEMENTS(predictor->distant), hash_mix(pc, distant),
		       outcome, &predicted);
	path->symbols = path->symbols << SYMBOL_BITS ^ (outcome & 0x3f);
	path->length++;
	marks_add(marks, irregular, warm && predicted != outcome);
}

static void mark_visit(struct trace *trace, size_t i)
{
	struct history *history = step_history(trace, i);

	MARK_IF(trace->marks[i], FIRST_VISIT, history->burst != trace->number);
	MARK_IF(trace->marks[i], COLD_CODE, trace->number - history->burst > LATELY / 4);
	history->burst = trace->number;
	for (size_t back = 0; back < MIN(i, G_N_ELEMENTS(history->before)); back++)
		history->before[back] = trace->steps[i - 1 - back].instruction->number + 1;
}

void mark_control(struct trace *trace, struct predictor *predictor)
{
	struct path path = { 0 };
	size_t calls[CALL_DEPTH], depth = 0;

	for (size_t i = 0; i < trace->burst.n; i++) {
		const struct step *step = &trace->steps[i];
		const struct instruction *instruction = step->instruction;
		struct mark_set *marks = &trace->marks[i];

		*marks = step_plain_marks(step);
		mark_visit(trace, i);
		if (HAS_MARK(*marks, BRANCH) && !HAS_MARK(*marks, GUESSED))
			predict(predictor, &path, instruction->pc, step_history(trace, i),
				step->flags & STEP_TAKEN, MARK_IRREGULAR_BRANCH, marks);
		else if (HAS_MARK(*marks, INDIRECT) && i + 1 < trace->burst.n)
			predict(predictor, &path, instruction->pc, step_history(trace, i),
				(uint16_t)hash_mix(0, step[1].instruction->pc),
				MARK_IRREGULAR_TARGET, marks);

		if (instruction->operation == OP_CALL && depth < CALL_DEPTH)
			calls[depth++] = i;
		if (instruction->operation == OP_RETURN && depth &&
		    i - calls[--depth] <= SHORT_CALL_STEPS)
			for (size_t inside = calls[depth]; inside <= i; inside++)
				MARK(trace->marks[inside], SHORT_CALL);
	}
}
