/* Marks on loads and stores, from their addresses. */
#include <math.h>
#include <stdlib.h>

#include "collector/probe/counts/lines.h"

enum {
	SETS = PAGE_BYTES / LINE_BYTES,
	WAYS = 12,
	STACK_REACH = 1 << 16,
	THREAD_LOCAL_REACH = 1 << 14,
};

struct burst_accesses {
	struct burst_line *lines[BURST_ROOM];
	unsigned set_load[SETS], distinct, stores;
};

double access_span(const struct access_history *access)
{
	return (double)(access->highest - access->lowest);
}

double access_reach(const struct access_history *access)
{
	double lines = (access->exposure + access->distinct) / (access->recaptured + 0.02);

	return MIN(access_span(access), 2 * lines * LINE_BYTES);
}

static struct access_history *access_of(struct trace *trace, size_t i, uint64_t address)
{
	struct history *history = step_history(trace, i);

	if (!history->access) {
		*ARRAY_ADD(trace->histories->accesses) =
			(struct access_history){ .lowest = address, .highest = address };
		history->access = (uint32_t)trace->histories->accesses.n;
	}
	return &trace->histories->accesses.at[history->access - 1];
}

static uint64_t byte_mask(uint64_t address, uint32_t size)
{
	return (size >= LINE_BYTES ? ~0ULL : (1ULL << size) - 1) << address % LINE_BYTES;
}

static uint64_t split_marks(uint64_t address, uint32_t size)
{
	if (size > LINE_BYTES || address % LINE_BYTES + size <= LINE_BYTES)
		return 0;
	return (size < 16 ? MARK(SPLIT) : MARK(WIDE_SPLIT)) |
	       MARK_IF(PAGE_SPLIT, address % PAGE_BYTES + size > PAGE_BYTES);
}

/* A walk down the columns of a matrix starts at another offset each time; one over a field of
 * large records never does. */
static uint64_t stride_marks(struct access_history *access, uint64_t address, uint64_t stride)
{
	uint64_t phase = stride << 32 | address % stride;

	if (access->phase != phase && access->phase >> 32 == (uint32_t)stride)
		access->start_moves = true;
	access->phase = phase;
	return (access->start_moves ? MARK(COLUMN) : MARK(FIXED_FIELD)) |
	       MARK_IF(LARGE_STRIDE, stride > 8 * LINE_BYTES) |
	       MARK_IF(ROUND_STRIDE, stride % 1024 == 0);
}

static uint64_t delta_marks(struct access_history *access, const struct step *step,
			    uint64_t address, bool fresh, unsigned stores)
{
	int64_t delta = (int64_t)(address - access->address);
	uint64_t distance = delta < 0 ? -(uint64_t)delta : (uint64_t)delta;
	bool steady = delta == access->delta, wide = step->size >= 16;

	access->delta = delta;
	if (!delta)
		return MARK(REPEATED) |
		       MARK_IF(POLL, access->stores == stores && !(step->flags & STEP_STORE));
	if (wide && distance <= 8 * (uint64_t)step->size)
		return MARK(VECTOR_STREAM);
	if (distance < LINE_BYTES)
		return MARK_IF(SCALAR_STREAM, steady);
	if (steady)
		return stride_marks(access, address, distance);
	return MARK_IF(JUMP, fresh && distance > 2 * LINE_BYTES) |
	       MARK_IF(SCATTERED, distance > 4 * PAGE_BYTES);
}

static uint64_t reach_marks(const struct trace *trace, const struct access_history *access,
			    uint64_t marks)
{
	const struct cpu *cpu = trace->cpu;
	double reach = access_reach(access);
	bool leaps = (marks & MARK(NEW_PAGE)) && (marks & (MARK(JUMP) | MARK(LARGE_STRIDE)));

	return MARK_IF(PAST_L1, reach > (double)cpu->l1_bytes) |
	       MARK_IF(PAST_L2, reach > (double)cpu->l2_bytes) |
	       MARK_IF(PAST_L3, reach > (double)cpu->l3_bytes / 2) |
	       MARK_IF(THIN_PAGES, leaps && access_span(access) > 16 * reach &&
					   access_span(access) > 1024.0 * PAGE_BYTES);
}

static bool is_thread_local(const struct snapshot *snapshot, uint64_t address)
{
	uint64_t offset = address - snapshot->thread_pointer;

	return (THREAD_LOCALS_BELOW ? ~offset : offset) < THREAD_LOCAL_REACH;
}

static void mark_access(struct trace *trace, struct lines *lines, struct burst_accesses *seen,
			size_t i)
{
	const struct step *step = &trace->steps[i];
	const struct snapshot *snapshot = &trace->sample->snapshot;
	uint64_t address = step_address(step), *marks = &trace->marks[i];
	bool on_stack = address - snapshot->registers[SNAPSHOT_SP] + STACK_REACH < 2 * STACK_REACH;
	bool fresh;

	if (on_stack && (step->instruction->flags & INSTRUCTION_FRAME_POINTER)) {
		*marks = (*marks & ~(MARK(LOAD) | MARK(STORE))) | MARK(FRAME_VARIABLE);
		return;
	}

	struct burst_line *line = lines_touch(lines, trace, address, &fresh);
	struct access_history *access = access_of(trace, i, address);

	seen->lines[i] = line;
	line->use.read |= step->flags & STEP_LOAD ? byte_mask(address, step->size) : 0;
	line->use.written |= step->flags & STEP_STORE ? byte_mask(address, step->size) : 0;
	trace->measures[MEASURE_BYTES_MOVED] += MIN(step->size, PAGE_BYTES);
	*marks |= split_marks(address, step->size) |
		  MARK_IF(ODD_WORD, step->size == 8 && address % 16 == 8 && !on_stack) |
		  MARK_IF(THREAD_LOCAL, (!on_stack || (*marks & MARK(FIXED))) &&
						is_thread_local(snapshot, address));
	if (fresh) {
		*marks |=
			MARK(NEW_LINE) | MARK_IF(NEW_PAGE, lines_touch_page(lines, trace, address));
		seen->set_load[line->line % SETS]++;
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
		*marks |= MARK(VECTOR_STREAM);
	else if (access->burst == trace->number)
		*marks |= delta_marks(access, step, address, fresh, seen->stores);
	else /* with no earlier address in this burst, it does what it usually does */
		*marks |= MARK_IF(JUMP, fresh && step_history(trace, i)->marked[MARK_JUMP]);
	access->address = address;
	access->lowest = MIN(access->lowest, address);
	access->highest = MAX(access->highest, address + step->size);
	access->burst = trace->number;
	access->stores = seen->stores;
	*marks |= reach_marks(trace, access, *marks);
}

static uint64_t sharing_marks(const struct burst_line *line, const struct step *step)
{
	uint64_t bytes = byte_mask(step_address(step), step->size);
	uint64_t mine = line->use.read | line->use.written,
		 theirs = line->other.read | line->other.written;
	bool overlaps = (line->use.written & theirs) || (mine & line->other.written);

	if (!theirs)
		return 0;
	if (!line->use.written && !line->other.written)
		return MARK(READ_ELSEWHERE);
	return overlaps && (bytes & theirs) ? MARK(BYTES_WRITTEN_ELSEWHERE)
					    : MARK(WRITTEN_ELSEWHERE);
}

void mark_accesses(struct trace *trace, struct lines *lines)
{
	struct burst_accesses seen = { 0 };

	for (size_t i = 0; i < trace->burst.n; i++) {
		if ((trace->marks[i] & (MARK(LOAD) | MARK(STORE))) &&
		    step_address(&trace->steps[i]))
			mark_access(trace, lines, &seen, i);
		seen.stores += !!(trace->marks[i] & MARK(STORE));
	}
	lines_settle(lines, trace);
	for (size_t i = 0; i < trace->burst.n; i++) {
		const struct burst_line *line = seen.lines[i];

		if (!line)
			continue;

		unsigned in_set = seen.set_load[line->line % SETS];
		int used = __builtin_popcountll(line->use.read | line->use.written);

		trace->marks[i] |=
			sharing_marks(line, &trace->steps[i]) | MARK_IF(COLD_LINE, line->cold) |
			MARK_IF(SPARSE_LINE,
				used <= LINE_BYTES / 4 && (trace->marks[i] & MARK(PAST_L1))) |
			MARK_IF(CROWDED_SET, in_set > WAYS && in_set * SETS > 4 * seen.distinct);
	}
}
