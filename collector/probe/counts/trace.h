/* A burst with its marks, and what is remembered of each instruction from burst to burst. */
#pragma once

#include <string.h>

#include "base/map.h"
#include "collector/host.h"
#include "collector/probe/counts/marks.h"

enum {
	BURST_ROOM = 2000,
	LATELY = 32, /* bursts: a window, so that counts do not depend on the length of the run */
	PAGE_BYTES = 4096,
	/* Of a typical core. */
	ISSUE_WIDTH = 5,
	LOAD_CYCLES = 4,
};

/* Nominal latencies. */
extern const uint8_t operation_cycles[OP_COUNT];

/* Kept only for instructions that touch data. */
struct access_history {
	uint64_t address, lowest, highest;
	int64_t delta;
	uint64_t phase;	 /* of its stride, in the last burst that had one */
	uint32_t burst;	 /* of `address` and `delta` */
	uint32_t stores; /* in that burst before it */
	bool start_moves;
	/* Capture and recapture of its lines, which estimates how many it has. */
	float distinct, exposure, recaptured;
	uint16_t line_bytes;
};

struct history {
	uint32_t burst;	    /* in which it last ran */
	uint32_t before[3]; /* numbers, plus one, of the instructions that ran before it */
	uint32_t outcome;
	uint32_t access;  /* index, plus one, of its access_history */
	float landed;	  /* seconds of the samples at it */
	uint16_t step;	  /* its latest in `burst`, from 1 */
	bool loads_links; /* what it loads has been used as a pointer or an index */
	/* Halved together when `runs` is full, so that they follow the recent past. */
	uint8_t runs, marked[MARK_COUNT];
};

struct histories {
	ARRAY(struct history) by_instruction;
	ARRAY(struct access_history) accesses;
};

struct trace {
	struct burst burst;
	struct step steps[BURST_ROOM];
	uint64_t values[BURST_ROOM];
	struct mark_set marks[BURST_ROOM];
	uint16_t stored_by[BURST_ROOM]; /* the step, from 1, whose store each one loads; or 0 */
	unsigned counts[MARK_COUNT];	/* of the steps with each mark */
	double measures[MEASURE_COUNT];

	uint32_t number; /* of the burst, from LATELY + 1 */
	const struct sample *sample;
	uint64_t space;
	bool parallel; /* other threads of the process run at the same time */
	const struct cpu *cpu;
	struct cache_geometry l1;
	struct histories *histories;
};

static inline struct history *step_history(const struct trace *trace, size_t step)
{
	return &trace->histories->by_instruction.at[trace->steps[step].instruction->number];
}

static inline uint64_t line_bytes(const struct trace *trace)
{
	return 1ULL << trace->l1.line_bits;
}

static inline uint64_t line_of(const struct trace *trace, uint64_t address)
{
	return address >> trace->l1.line_bits;
}

static inline uint64_t offset_in_line(const struct trace *trace, uint64_t address)
{
	return address & (line_bytes(trace) - 1);
}

/* The bytes that one bit stands for in a 64-bit mask of a line. */
static inline unsigned mask_grain(const struct trace *trace)
{
	return (unsigned)MAX(line_bytes(trace) / 64, 1);
}

/* The address of a step that touches data at a known one, or 0. */
static inline uint64_t step_address(const struct step *step)
{
	if (step->flags & STEP_ADDRESS_UNKNOWN)
		return 0;
	return step->flags & STEP_LOAD	  ? step->load_address
	       : step->flags & STEP_STORE ? step->store_address
					  : 0;
}

/* Whether a step with these marks is a load that moves through memory. */
static inline bool loads_data(struct mark_set marks)
{
	return HAS_MARK(marks, LOAD) && !HAS_MARK(marks, REPEATED) && !HAS_MARK(marks, FIXED);
}

/* The passes over a burst, in their order. Each adds marks and measures to the trace. Their states
 * start zeroed and serve every process. */

struct predictor {
	struct prediction {
		uint16_t tag, outcome;
	} recent[1 << 12], distant[1 << 16];
};
void mark_control(struct trace *trace, struct predictor *predictor);

struct lines;
struct lines *lines_new(void);
void mark_accesses(struct trace *trace, struct lines *lines);

void mark_flow(struct trace *trace);
void mark_iterations(struct trace *trace);

/* The cache lines that each thread has read, with a hash of what they held. */
struct read_lines {
	struct read_line {
		uint16_t tag, contents, burst, verdict;
	} slots[1 << 16];
};
/* `memory` is the burst's. */
void mark_rereads(struct trace *trace, struct read_lines *read, struct memory *memory);

void mark_plain(struct trace *trace);

/* These come after stalls_add(), which fills in `counts`. */
void measure_styles(struct trace *trace);
void measure_transfers(struct trace *trace);
void measure_timing(struct trace *trace);

/* Hashes of the stretches of work that bursts have seen. */
struct done_work {
	uint16_t tags[1 << 17];
};
void measure_repeats(struct trace *trace, struct done_work *done);

/* The bytes that an instruction's addresses span, and an estimate of those that it keeps using. */
double access_span(const struct access_history *access);
double access_reach(const struct access_history *access);
