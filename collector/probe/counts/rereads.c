/* Marks on loads of data that the thread has read in an earlier burst. */
#include "base/map.h"
#include "collector/probe/counts/trace.h"

/* With fewer walking loads than one in so many steps, a burst is not about walking. */
#define STEPS_PER_WALKING_LOAD 50

/* What is compared at once, whatever the size of a cache line. */
#define PIECE_BYTES 64

enum verdict {
	UNSEEN,
	UNCHANGED,
	CHANGED,
};

/* 0 if part of the line is unknown. */
static uint16_t hash_line(struct memory *memory, uint64_t line)
{
	uint64_t words[PIECE_BYTES / sizeof(uint64_t)], unknown[G_N_ELEMENTS(words)], hash = 0;

	memory_load_bits(memory, line * PIECE_BYTES, words, unknown, PIECE_BYTES);
	for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
		if (unknown[i])
			return 0;
		hash = hash_mix(hash, words[i]);
	}
	return (uint16_t)(hash >> 48) | 1;
}

static uint64_t key_of(const struct trace *trace, uint64_t line)
{
	return hash_mix(hash_mix(trace->space, (uint64_t)trace->sample->tid), line);
}

static struct read_line *slot_of(struct read_lines *read, uint64_t key)
{
	return &read->slots[key % G_N_ELEMENTS(read->slots)];
}

static enum verdict compare_line(struct read_lines *read, const struct trace *trace,
				 struct memory *memory, uint64_t line)
{
	uint64_t key = key_of(trace, line);
	struct read_line *slot = slot_of(read, key);
	uint16_t tag = (uint16_t)(key >> 48) | 1, burst = (uint16_t)trace->number;

	if (slot->tag == tag && slot->burst == burst)
		return slot->verdict;

	uint16_t contents = hash_line(memory, line);
	enum verdict verdict = UNSEEN;

	if (slot->tag == tag && contents && slot->contents)
		verdict = contents == slot->contents ? UNCHANGED : CHANGED;
	*slot = (struct read_line){ tag, contents, burst, verdict };
	return verdict;
}

static bool walks(struct mark_set marks)
{
	return HAS_MARK(marks, SCALAR_STREAM) || HAS_MARK(marks, VECTOR_STREAM) ||
	       HAS_MARK(marks, FIXED_FIELD) || HAS_MARK(marks, COLUMN) || HAS_MARK(marks, CHASED);
}

void mark_rereads(struct trace *trace, struct read_lines *read, struct memory *memory)
{
	size_t walking = 0, again = 0;

	/* See lines_prefetch(). */
	for (size_t i = 0; i < trace->burst.n; i++)
		if (loads_data(trace->marks[i]))
			__builtin_prefetch(slot_of(
				read, key_of(trace, trace->steps[i].load_address / PIECE_BYTES)));
	for (size_t i = 0; i < trace->burst.n; i++) {
		const struct step *step = &trace->steps[i];
		struct mark_set *marks = &trace->marks[i];

		if (!loads_data(*marks) || !step_address(step) ||
		    step->instruction->operation == OP_STRING)
			continue;

		enum verdict verdict =
			compare_line(read, trace, memory, step->load_address / PIECE_BYTES);

		if (!walks(*marks)) {
			MARK_IF(*marks, LOOKUP, verdict == UNCHANGED);
			continue;
		}
		MARK_IF(*marks, REREAD, verdict == UNCHANGED);
		MARK_IF(*marks, RENEWED, verdict == CHANGED);
		walking++;
		again += verdict == UNCHANGED;
	}
	if (again)
		trace->measures[MEASURE_REREADING] =
			(double)again /
			MAX((double)walking, (double)trace->burst.n / STEPS_PER_WALKING_LOAD);
}
