/* Marks on loads and stores, from their addresses. */
#include <math.h>
#include <stdlib.h>

#include "collector/probe/counts/lines.h"

enum {
	STACK_REACH = 1 << 16,
	THREAD_LOCAL_REACH = 1 << 14,
	BLOCK_ALIGNMENT = 16, /* of what an allocator hands out */
};

struct burst_accesses {
	struct burst_line *lines[BURST_ROOM];
	unsigned set_load[MOST_CACHE_SETS], distinct, stores;
};

double access_span(const struct access_history *access)
{
	return (double)(access->highest - access->lowest);
}

double access_reach(const struct access_history *access)
{
	double lines = (access->exposure + access->distinct) / (access->recaptured + 0.02);

	return MIN(access_span(access), 2 * lines * access->line_bytes);
}

static struct access_history *access_of(struct trace *trace, size_t i, uint64_t address)
{
	struct history *history = step_history(trace, i);

	if (!history->access) {
		*ARRAY_ADD(trace->histories->accesses) =
			(struct access_history){ .lowest = address,
						 .highest = address,
						 .line_bytes = (uint16_t)line_bytes(trace) };
		history->access = (uint32_t)trace->histories->accesses.n;
	}
	return &trace->histories->accesses.at[history->access - 1];
}

static uint64_t byte_mask(const struct trace *trace, uint64_t address, uint32_t size)
{
	unsigned shift = (unsigned)__builtin_ctz(mask_grain(trace)), bits = MAX(size >> shift, 1);

	return (bits >= 64 ? ~0ULL : (1ULL << bits) - 1)
	       << (offset_in_line(trace, address) >> shift);
}

static void mark_split(const struct trace *trace, struct mark_set *marks, uint64_t address,
		       uint32_t size)
{
	if (size > line_bytes(trace) || offset_in_line(trace, address) + size <= line_bytes(trace))
		return;
	marks_add(marks, size < 16 ? MARK_SPLIT : MARK_WIDE_SPLIT, true);
	MARK_IF(*marks, PAGE_SPLIT, address % PAGE_BYTES + size > PAGE_BYTES);
}

/* An allocator keeps each block's size in the word before it, and touches that word in every call.
 * Other code reaches such a word no more often than its neighbour. */
static bool is_word_before_block(uint64_t address, uint32_t size)
{
	return size == sizeof(uint64_t) && (address + size) % BLOCK_ALIGNMENT == 0;
}

/* A walk down the columns of a matrix starts at another offset each time; one over a field of
 * large records never does. */
static void mark_stride(struct mark_set *marks, struct access_history *access, uint64_t address,
			uint64_t stride)
{
	uint64_t phase = stride << 32 | address % stride;

	if (access->phase != phase && access->phase >> 32 == (uint32_t)stride)
		access->start_moves = true;
	access->phase = phase;
	marks_add(marks, access->start_moves ? MARK_COLUMN : MARK_FIXED_FIELD, true);
	MARK_IF(*marks, LARGE_STRIDE, stride > 8ULL * access->line_bytes);
	MARK_IF(*marks, ROUND_STRIDE, stride % 1024 == 0);
}

static void mark_delta(struct mark_set *marks, struct access_history *access,
		       const struct step *step, uint64_t address, bool fresh, unsigned stores)
{
	int64_t delta = (int64_t)(address - access->address);
	uint64_t distance = delta < 0 ? -(uint64_t)delta : (uint64_t)delta;
	bool steady = delta == access->delta, wide = step->size >= 16;

	access->delta = delta;
	if (!delta) {
		MARK(*marks, REPEATED);
		MARK_IF(*marks, POLL, access->stores == stores && !(step->flags & STEP_STORE));
	} else if (wide && distance <= 8 * (uint64_t)step->size) {
		MARK(*marks, VECTOR_STREAM);
	} else if (distance < access->line_bytes) {
		MARK_IF(*marks, SCALAR_STREAM, steady);
	} else if (steady) {
		mark_stride(marks, access, address, distance);
	} else {
		MARK_IF(*marks, JUMP, fresh && distance > 2ULL * access->line_bytes);
		MARK_IF(*marks, SCATTERED, distance > 4 * PAGE_BYTES);
	}
}

static void mark_reach(struct mark_set *marks, const struct cpu *cpu,
		       const struct access_history *access)
{
	double reach = access_reach(access);
	bool leaps = HAS_MARK(*marks, NEW_PAGE) &&
		     (HAS_MARK(*marks, JUMP) || HAS_MARK(*marks, LARGE_STRIDE));

	MARK_IF(*marks, PAST_L1, reach > (double)cpu->l1_bytes);
	MARK_IF(*marks, PAST_L2, reach > (double)cpu->l2_bytes);
	MARK_IF(*marks, PAST_L3, reach > (double)cpu->l3_bytes / 2);
	MARK_IF(*marks, THIN_PAGES,
		leaps && access_span(access) > 16 * reach &&
			access_span(access) > 1024.0 * PAGE_BYTES);
}

static bool is_thread_local(const struct snapshot *snapshot, uint64_t address)
{
	uint64_t offset = address - snapshot->thread_pointer;

	return (THREAD_LOCALS_BELOW ? ~offset : offset) < THREAD_LOCAL_REACH;
}

static void mark_access(struct trace *trace, struct lines *lines, struct burst_accesses *seen,
			size_t i, struct mark_set *marks)
{
	const struct step *step = &trace->steps[i];
	const struct snapshot *snapshot = &trace->sample->snapshot;
	uint64_t address = step_address(step);
	bool on_stack = address - snapshot->registers[SNAPSHOT_SP] + STACK_REACH < 2 * STACK_REACH;
	bool fresh;

	if (on_stack && (step->instruction->flags & INSTRUCTION_FRAME_POINTER)) {
		UNMARK(*marks, LOAD);
		UNMARK(*marks, STORE);
		MARK(*marks, FRAME_VARIABLE);
		MARK(*marks, STACK_VARIABLE);
		return;
	}

	struct burst_line *line = lines_touch(lines, trace, address, &fresh);
	struct access_history *access = access_of(trace, i, address);

	seen->lines[i] = line;
	line->use.read |= step->flags & STEP_LOAD ? byte_mask(trace, address, step->size) : 0;
	line->use.written |= step->flags & STEP_STORE ? byte_mask(trace, address, step->size) : 0;
	trace->measures[MEASURE_BYTES_MOVED] += MIN(step->size, PAGE_BYTES);
	mark_split(trace, marks, address, step->size);
	MARK_IF(*marks, ODD_WORD, is_word_before_block(address, step->size) && !on_stack);
	MARK_IF(*marks, THREAD_LOCAL,
		(!on_stack || HAS_MARK(*marks, FIXED)) && is_thread_local(snapshot, address));
	if (fresh) {
		MARK(*marks, NEW_LINE);
		MARK_IF(*marks, NEW_PAGE, lines_touch_page(lines, trace, address));
		seen->set_load[line->line & (trace->l1.sets - 1)]++;
		seen->distinct++;
	}
	/* Bursts that start in one long string operation all see the same future. */
	if (fresh && trace->steps[0].instruction->operation != OP_STRING) {
		access->exposure += access->distinct;
		*(lines_recapture(lines, trace, step->instruction->pc, address)
			  ? &access->recaptured
			  : &access->distinct) += 1;
	}
	if (step->instruction->operation == OP_STRING)
		MARK(*marks, VECTOR_STREAM);
	else if (access->burst == trace->number)
		mark_delta(marks, access, step, address, fresh, seen->stores);
	else /* with no earlier address in this burst, it does what it usually does */
		MARK_IF(*marks, JUMP, fresh && step_history(trace, i)->marked[MARK_JUMP]);
	access->address = address;
	access->lowest = MIN(access->lowest, address);
	access->highest = MAX(access->highest, address + step->size);
	access->burst = trace->number;
	access->stores = seen->stores;
	mark_reach(marks, trace->cpu, access);
}

static void mark_sharing(const struct trace *trace, struct mark_set *marks,
			 const struct burst_line *line, const struct step *step)
{
	uint64_t bytes = byte_mask(trace, step_address(step), step->size);
	uint64_t mine = line->use.read | line->use.written,
		 theirs = line->other.read | line->other.written;
	bool overlaps = (line->use.written & theirs) || (mine & line->other.written);

	MARK_IF(*marks, LONE_ATOMIC, !theirs && HAS_MARK(*marks, ATOMIC));
	if (!theirs)
		return;
	if (!line->use.written && !line->other.written)
		MARK(*marks, READ_ELSEWHERE);
	else if (overlaps && (bytes & theirs))
		MARK(*marks, BYTES_WRITTEN_ELSEWHERE);
	else
		MARK(*marks, WRITTEN_ELSEWHERE);
}

void mark_accesses(struct trace *trace, struct lines *lines)
{
	struct burst_accesses seen = { 0 };

	lines_prefetch(lines, trace);
	for (size_t i = 0; i < trace->burst.n; i++) {
		struct mark_set marks = trace->marks[i];

		if ((HAS_MARK(marks, LOAD) || HAS_MARK(marks, STORE)) &&
		    step_address(&trace->steps[i]))
			mark_access(trace, lines, &seen, i, &marks);
		seen.stores += HAS_MARK(marks, STORE);
		trace->marks[i] = marks;
	}
	lines_settle(lines, trace);
	for (size_t i = 0; i < trace->burst.n; i++) {
		const struct burst_line *line = seen.lines[i];

		if (!line)
			continue;

		unsigned in_set = seen.set_load[line->line & (trace->l1.sets - 1)];
		uint64_t used = (uint64_t)__builtin_popcountll(line->use.read | line->use.written) *
				mask_grain(trace);
		bool strides =
			HAS_MARK(trace->marks[i], FIXED_FIELD) || HAS_MARK(trace->marks[i], COLUMN);

		mark_sharing(trace, &trace->marks[i], line, &trace->steps[i]);
		MARK_IF(trace->marks[i], COLD_LINE, line->cold);
		MARK_IF(trace->marks[i], SPARSE_LINE,
			used <= line_bytes(trace) / 4 && HAS_MARK(trace->marks[i], PAST_L1));
		/* The accesses of an unrolled loop have a stride too, but together leave no gaps.
		 */
		MARK_IF(trace->marks[i], SKIPPING, strides && used <= line_bytes(trace) / 2);
		MARK_IF(trace->marks[i], CROWDED_SET,
			in_set > trace->l1.ways && in_set * trace->l1.sets > 4 * seen.distinct);
	}
}
