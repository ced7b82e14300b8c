/* For a test program that runs the probe's passes over made-up bursts of small loops. */
#pragma once

#include "tests/support/unit.h"

#include "collector/probe/counts/company.h"
#include "collector/probe/counts/lines.h"
#include "collector/probe/counts/stalls.h"

#define HEAP 0x10000000ULL
#define LONGEST_BODY 8

static const struct instruction load = { .pc = 0x1000,
					 .operation = OP_MOVE,
					 .n_address_inputs = 1,
					 .address_inputs = { 1 },
					 .n_outputs = 1,
					 .outputs = { 2 } };
static const struct instruction chase = { .pc = 0x1000,
					  .operation = OP_MOVE,
					  .n_address_inputs = 1,
					  .address_inputs = { 1 },
					  .n_outputs = 1,
					  .outputs = { 1 } };
static const struct instruction branch = { .pc = 0x1004, .number = 1, .operation = OP_BRANCH };

struct bench {
	struct trace trace;
	struct predictor predictor;
	struct histories histories;
	struct stalls stalls;
	struct sample sample;
	struct lines *lines;
	struct read_lines read_lines;
	struct done_work done_work;
	struct company company;
	struct memory *memory;
	bool sorted; /* the words of its memory, which are random otherwise */
	GRand *random;
};

static int read_words(void *bench, uint64_t address, void *bytes, size_t size)
{
	for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
		uint64_t word = ((struct bench *)bench)->sorted
					? address + at
					: hash_mix(hash_mix(1, address + at), 2);

		memcpy((char *)bytes + at, &word, sizeof(word));
	}
	return 0;
}

static int bench_new(void **state)
{
	static const struct cpu cpu = { .l1_bytes = 1 << 15,
					.l2_bytes = 1 << 20,
					.l3_bytes = 1 << 25 };
	struct bench *bench = *state = g_new0(struct bench, 1);

	bench->lines = lines_new();
	bench->memory = memory_new();
	bench->sample.seconds = 0.004;
	bench->random = g_rand_new_with_seed(3);
	bench->trace.cpu = &cpu;
	bench->trace.l1 = (struct cache_geometry){ .line_bits = 6, .ways = 12, .sets = 64 };
	bench->trace.sample = &bench->sample;
	bench->trace.histories = &bench->histories;
	bench->trace.number = LATELY;
	bench->trace.burst.n = BURST_ROOM;
	for (size_t i = 0; i < LONGEST_BODY; i++)
		(void)ARRAY_ADD(bench->histories.by_instruction);
	for (size_t i = 0; i < BURST_ROOM; i++)
		if (i % 2)
			bench->trace.steps[i] = (struct step){ .instruction = &branch };
		else
			bench->trace.steps[i] = (struct step){ &load, HEAP, HEAP, 0, 8, STEP_LOAD };
	return 0;
}

static int bench_free(void **state)
{
	struct bench *bench = *state;

	ARRAY_FREE(bench->histories.by_instruction);
	ARRAY_FREE(bench->histories.accesses);
	stalls_clear(&bench->stalls);
	memory_free(bench->memory);
	g_rand_free(bench->random);
	g_free(bench->lines);
	g_free(bench);
	return 0;
}

static void run_burst(struct bench *bench)
{
	struct trace *trace = &bench->trace;

	trace->number++;
	memset(trace->measures, 0, sizeof(trace->measures));
	memory_begin(bench->memory, &(struct memory_reader){ bench, read_words },
		     &bench->sample.snapshot, 64);
	company_note(&bench->company, trace);
	mark_control(trace, &bench->predictor);
	mark_accesses(trace, bench->lines);
	mark_surprises(trace, &bench->stalls.forks, bench->memory);
	mark_flow(trace);
	mark_iterations(trace);
	mark_plain(trace);
	stalls_add(&bench->stalls, trace, 0, NULL);
	company_measure(&bench->company, trace, false);
	measure_styles(trace);
	measure_transfers(trace);
	measure_timing(trace);
	measure_repeats(trace, &bench->done_work);
}

/* Of the 1,000 iterations of the last burst. */
static unsigned marked(const struct bench *bench, enum mark mark)
{
	unsigned n = 0;

	for (size_t i = 0; i < BURST_ROOM; i++)
		n += marks_have(&bench->trace.marks[i], mark);
	return n;
}

/* An instruction of a loop's body, with registers by number, and 0 for none. */
struct line {
	enum operation operation;
	uint8_t output, inputs[2], address;
	uint8_t access; /* STEP_LOAD or STEP_STORE */
	uint8_t flags;
};

enum {
	CURSOR = 1,
	ITEM,
	TOTAL,
	KEY,
	FLAGS = REGISTER_FLAGS
};

static const struct line fetch = { OP_MOVE, ITEM, .address = CURSOR, .access = STEP_LOAD },
			 put = { OP_MOVE, .inputs = { ITEM }, .address = CURSOR,
				 .access = STEP_STORE },
			 scale = { OP_FLOAT_MULTIPLY, ITEM, .inputs = { ITEM, KEY } },
			 sum = { OP_FLOAT_ADD, TOTAL, .inputs = { TOTAL, ITEM } },
			 stir = { OP_MULTIPLY, TOTAL, .inputs = { TOTAL } },
			 compare = { OP_COMPARE, FLAGS, .inputs = { ITEM, KEY } },
			 leave = { OP_BRANCH, .inputs = { FLAGS } },
			 advance = { OP_INTEGER, CURSOR, .inputs = { CURSOR } },
			 follow = { OP_MOVE, CURSOR, .address = CURSOR, .access = STEP_LOAD },
			 again = { OP_BRANCH, .inputs = { CURSOR } };

/* A loop whose last line branches back, and whose accesses move on by `stride`. */
static void make_loop(struct bench *bench, uint64_t stride, const struct line *lines, size_t n)
{
	static struct instruction body[LONGEST_BODY];

	for (size_t i = 0; i < n; i++)
		body[i] = (struct instruction){
			.pc = 0x1000 + 4 * i,
			.number = (uint32_t)i,
			.operation = lines[i].operation,
			.flags = lines[i].flags,
			.n_inputs = !!lines[i].inputs[0] + !!lines[i].inputs[1],
			.inputs = { lines[i].inputs[0], lines[i].inputs[1] },
			.n_address_inputs = !!lines[i].address,
			.address_inputs = { lines[i].address },
			.n_outputs = !!lines[i].output,
			.outputs = { lines[i].output },
			.target = i + 1 == n ? 0x1000 : 0,
		};
	for (size_t i = 0; i < BURST_ROOM; i++) {
		uint64_t address = HEAP + i / n * stride;

		bench->trace.steps[i] =
			(struct step){ &body[i % n],
				       address,
				       address,
				       0,
				       8,
				       lines[i % n].access | (i % n + 1 == n ? STEP_TAKEN : 0) };
	}
	memset(bench->histories.by_instruction.at, 0, LONGEST_BODY * sizeof(struct history));
}

#define MAKE_LOOP(stride, ...)                                                                     \
	make_loop(*state, stride, (const struct line[]){ __VA_ARGS__ },                            \
		  sizeof((const struct line[]){ __VA_ARGS__ }) / sizeof(struct line))
#define LOOP(...) (MAKE_LOOP(__VA_ARGS__), run_burst(*state))

#define TEST(name) cmocka_unit_test_setup_teardown(name, bench_new, bench_free)
