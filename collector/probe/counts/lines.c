#include "collector/probe/counts/lines.h"

#include "base/map.h"

enum {
	BURST_SLOTS = 8192, /* a step has at most two lines, so it never fills */
	RECENT_SLOTS = 1 << 14,
	SEEN_SLOTS = 1 << 17,
};

struct lines {
	struct {
		uint32_t burst;
		uint32_t index;
	} slots[BURST_SLOTS];
	struct burst_line current[2 * BURST_ROOM];
	size_t n_current;
	uint32_t current_burst;

	struct {
		uint64_t page;
		uint32_t burst;
	} pages[1024];

	/* Both forget a line when another takes its slot. */
	struct recent_line {
		uint64_t key;
		struct line_use last, other; /* by the latest thread, and by the one before it */
	} recent[RECENT_SLOTS];
	uint16_t seen[SEEN_SLOTS];
};

struct lines *lines_new(void)
{
	return g_new0(struct lines, 1);
}

static uint64_t capture_key(const struct trace *trace, uint64_t pc, uint64_t address)
{
	return hash_mix(hash_mix(trace->space, pc), line_of(trace, address));
}

void lines_prefetch(const struct lines *lines, const struct trace *trace)
{
	for (const struct step *step = trace->steps; step < trace->steps + trace->burst.n; step++) {
		uint64_t address = step->flags & (STEP_LOAD | STEP_STORE) ? step_address(step) : 0;

		if (!address)
			continue;

		uint64_t key = hash_mix(trace->space, line_of(trace, address));

		__builtin_prefetch(&lines->slots[key % BURST_SLOTS]);
		__builtin_prefetch(&lines->recent[key % RECENT_SLOTS]);
		__builtin_prefetch(&lines->seen[capture_key(trace, step->instruction->pc, address) %
						SEEN_SLOTS]);
	}
}

struct burst_line *lines_touch(struct lines *lines, const struct trace *trace, uint64_t address,
			       bool *fresh)
{
	uint64_t line = line_of(trace, address), key = hash_mix(trace->space, line);
	size_t at = key % BURST_SLOTS;

	if (lines->current_burst != trace->number)
		lines->n_current = 0;
	lines->current_burst = trace->number;
	*fresh = false;
	for (; lines->slots[at].burst == trace->number; at = (at + 1) % BURST_SLOTS)
		if (lines->current[lines->slots[at].index].line == line)
			return &lines->current[lines->slots[at].index];

	struct burst_line *entry = &lines->current[lines->n_current];

	lines->slots[at].burst = trace->number;
	lines->slots[at].index = (uint32_t)lines->n_current++;
	*entry = (struct burst_line){
		.line = line,
		.use = { .burst = trace->number, .tid = trace->sample->tid },
	};
	*fresh = true;
	return entry;
}

bool lines_recapture(struct lines *lines, const struct trace *trace, uint64_t pc, uint64_t address)
{
	uint64_t key = capture_key(trace, pc, address);
	uint16_t *seen = &lines->seen[key % SEEN_SLOTS], tag = (uint16_t)(key >> 48) | 1;
	bool again = *seen == tag;

	*seen = tag;
	return again;
}

bool lines_touch_page(struct lines *lines, const struct trace *trace, uint64_t address)
{
	uint64_t page = address / PAGE_BYTES;
	size_t at = hash_mix(0, page) % G_N_ELEMENTS(lines->pages);
	bool fresh = lines->pages[at].burst != trace->number || lines->pages[at].page != page;

	lines->pages[at].page = page;
	lines->pages[at].burst = trace->number;
	return fresh;
}

void lines_settle(struct lines *lines, const struct trace *trace)
{
	if (lines->current_burst != trace->number)
		return;
	for (size_t i = 0; i < lines->n_current; i++) {
		struct burst_line *entry = &lines->current[i];
		uint64_t key = hash_mix(trace->space, entry->line);
		struct recent_line *recent = &lines->recent[key % RECENT_SLOTS];
		struct line_use use = entry->use;

		entry->cold = recent->key != key || trace->number - recent->last.burst > LATELY;
		if (entry->cold) {
			*recent = (struct recent_line){ .key = key };
		} else if (recent->last.tid != use.tid) {
			recent->other = recent->last;
		} else { /* one burst may miss a rare write that an earlier one saw */
			use.read |= recent->last.read;
			use.written |= recent->last.written;
		}
		recent->last = use;
		if (trace->number - recent->other.burst <= LATELY)
			entry->other = recent->other;
	}
}
