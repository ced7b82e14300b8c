/* The probe's marks on made-up bursts of small loops. */
#include "tests/support/unit.h"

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
	GRand *random;
};

static int bench_new(void **state)
{
	static const struct cpu cpu = { .l1_bytes = 1 << 15,
					.l2_bytes = 1 << 20,
					.l3_bytes = 1 << 25 };
	struct bench *bench = *state = g_new0(struct bench, 1);

	bench->lines = lines_new();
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
	ARRAY_FREE(bench->stalls.all);
	map_clear(&bench->stalls.by_site);
	g_rand_free(bench->random);
	g_free(bench->lines);
	g_free(bench);
	return 0;
}

static void run_burst(struct bench *bench)
{
	bench->trace.number++;
	mark_control(&bench->trace, &bench->predictor);
	mark_accesses(&bench->trace, bench->lines);
	mark_flow(&bench->trace);
	mark_iterations(&bench->trace);
	stalls_add(&bench->stalls, &bench->trace, 0, NULL);
}

/* Of the 1,000 iterations of the last burst. */
static unsigned marked(const struct bench *bench, enum mark mark)
{
	unsigned n = 0;

	for (size_t i = 0; i < BURST_ROOM; i++)
		n += marks_have(&bench->trace.marks[i], mark);
	return n;
}

static unsigned irregular_after_training(struct bench *bench, uint32_t period)
{
	for (int burst = 0; burst < 40; burst++) {
		uint32_t at = g_rand_int(bench->random);

		for (size_t i = 1; i < BURST_ROOM; i += 2)
			bench->trace.steps[i].flags =
				hash_mix(hash_mix(1, at++ % period), 2) >> 40 & STEP_TAKEN;
		run_burst(bench);
	}
	return marked(bench, MARK_IRREGULAR_BRANCH);
}

static void a_memorised_branch_is_not_irregular(void **state)
{
	assert_in_range(irregular_after_training(*state, 2048), 0, 50);
	assert_in_range(irregular_after_training(*state, 1 << 20), 400, 600);
}

static void walk(struct bench *bench, uint64_t start, uint64_t stride)
{
	for (size_t i = 0; i < BURST_ROOM; i += 2)
		bench->trace.steps[i].load_address = HEAP + start + i / 2 * stride;
	run_burst(bench);
}

static void strides_are_told_apart(void **state)
{
	walk(*state, 0, 8);
	assert_in_range(marked(*state, MARK_SCALAR_STREAM), 990, 1000);
	assert_int_equal(marked(*state, MARK_LARGE_STRIDE) + marked(*state, MARK_SPLIT), 0);
	walk(*state, 0, 4096);
	assert_in_range(marked(*state, MARK_FIXED_FIELD), 990, 1000);
	assert_in_range(marked(*state, MARK_CROWDED_SET), 990, 1000);
	walk(*state, 8, 4096);
	assert_in_range(marked(*state, MARK_COLUMN), 990, 1000);
	walk(*state, 60, 4160);
	assert_int_equal(marked(*state, MARK_CROWDED_SET), 0);
	assert_int_equal(marked(*state, MARK_SPLIT), 1000);
}

static void jump_about(struct bench *bench, const struct instruction *instruction)
{
	for (size_t i = 0; i < BURST_ROOM; i += 2) {
		bench->trace.steps[i].instruction = instruction;
		bench->trace.steps[i].load_address = HEAP + 8ULL * (g_rand_int(bench->random) >> 7);
	}
	run_burst(bench);
}

static void only_dependent_loads_are_chased(void **state)
{
	jump_about(*state, &load);
	assert_in_range(marked(*state, MARK_FAR_JUMP), 950, 1000);
	assert_int_equal(marked(*state, MARK_CHASED), 0);
	jump_about(*state, &chase);
	assert_in_range(marked(*state, MARK_CHASED), 950, 1000);
	assert_in_range(marked(*state, MARK_FAR_JUMP), 0, 5);
}

static void write_as(struct bench *bench, pid_t tid, uint64_t offset)
{
	bench->sample.tid = tid;
	for (size_t i = 0; i < BURST_ROOM; i += 2)
		bench->trace.steps[i] = (struct step){ &load, 0, HEAP + offset, 0, 8, STEP_STORE };
	run_burst(bench);
}

static void sharing_is_told_by_the_bytes(void **state)
{
	write_as(*state, 1, 0);
	write_as(*state, 2, 64);
	assert_int_equal(marked(*state, MARK_WRITTEN_ELSEWHERE) +
				 marked(*state, MARK_BYTES_WRITTEN_ELSEWHERE),
			 0);
	write_as(*state, 2, 16);
	assert_int_equal(marked(*state, MARK_WRITTEN_ELSEWHERE), 1000);
	write_as(*state, 1, 16);
	assert_int_equal(marked(*state, MARK_BYTES_WRITTEN_ELSEWHERE), 1000);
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

/* Runs a loop whose last line branches back, and whose accesses move on by `stride`. */
static void run_loop(struct bench *bench, uint64_t stride, const struct line *lines, size_t n)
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
	run_burst(bench);
}

#define LOOP(stride, ...)                                                                          \
	run_loop(*state, stride, (const struct line[]){ __VA_ARGS__ },                             \
		 sizeof((const struct line[]){ __VA_ARGS__ }) / sizeof(struct line))

static void a_search_compares_and_keeps_nothing(void **state)
{
	LOOP(8, fetch, compare, leave, advance, again);
	assert_in_range(marked(*state, MARK_SEARCH), 1950, 2000);
	assert_int_equal(marked(*state, MARK_INDEPENDENT), 0);
	LOOP(32, fetch, compare, leave, follow, again);
	assert_in_range(marked(*state, MARK_SEARCH), 1950, 2000);
	LOOP(8, fetch, compare, leave, put, advance, again);
	assert_int_equal(marked(*state, MARK_SEARCH), 0);
	LOOP(8, fetch, compare, leave, sum, advance, again);
	assert_in_range(marked(*state, MARK_SEARCH), 0, 10);
	LOOP(32, follow, again);
	assert_in_range(marked(*state, MARK_SEARCH), 0, 10);
}

static void iterations_are_told_by_what_they_carry(void **state)
{
	LOOP(8, fetch, scale, put, advance, again);
	assert_in_range(marked(*state, MARK_INDEPENDENT), 1950, 2000);
	LOOP(8, fetch, sum, advance, again);
	assert_in_range(marked(*state, MARK_REDUCTION), 1950, 2000);
	assert_int_equal(marked(*state, MARK_INDEPENDENT), 0);
	LOOP(8, fetch, stir, sum, advance, again);
	assert_int_equal(marked(*state, MARK_INDEPENDENT) + marked(*state, MARK_REDUCTION), 0);
	LOOP(256, fetch, scale, put, advance, again);
	assert_int_equal(marked(*state, MARK_INDEPENDENT), 0);
	LOOP(32, fetch, sum, follow, again);
	assert_int_equal(marked(*state, MARK_REDUCTION), 0);
}

static void a_spilled_variable_is_not_a_saved_register(void **state)
{
	struct line spill = put, reload = fetch;

	spill.flags = reload.flags = INSTRUCTION_FRAME;
	LOOP(0, spill, reload, advance, again);
	assert_int_equal(marked(*state, MARK_STACK_VARIABLE), 1000);
	assert_int_equal(marked(*state, MARK_RELOADED), 500);
	spill.address = reload.address = 0; /* as in a push and a pop */
	LOOP(0, spill, reload, advance, again);
	assert_int_equal(marked(*state, MARK_STACK_VARIABLE) + marked(*state, MARK_RELOADED), 0);
}

static void an_atomic_is_alone_until_another_thread_comes(void **state)
{
	struct bench *bench = *state;
	struct line atomic = put;

	atomic.flags = INSTRUCTION_ATOMIC;
	LOOP(0, atomic, again);
	assert_int_equal(marked(bench, MARK_LONE_ATOMIC), 1000);
	bench->sample.tid++;
	LOOP(0, atomic, again);
	assert_int_equal(marked(bench, MARK_LONE_ATOMIC), 0);
}

static int read_filled(void *filling, G_GNUC_UNUSED uint64_t address, void *bytes, size_t size)
{
	memset(bytes, *(int *)filling, size);
	return 0;
}

static void read_memory_of(struct bench *bench, int filling, uint64_t stride)
{
	struct memory *memory = memory_new();

	memory_begin(memory, &(struct memory_reader){ &filling, read_filled },
		     &bench->sample.snapshot, 64);
	for (size_t i = 0; i < BURST_ROOM; i += 2)
		bench->trace.steps[i].load_address =
			HEAP + 8 * (stride ? i / 2 * stride : hash_mix(1, i) % 1000);
	run_burst(bench);
	mark_rereads(&bench->trace, &bench->read_lines, memory);
	memory_free(memory);
}

static void only_unchanged_data_is_reread(void **state)
{
	struct bench *bench = *state;

	read_memory_of(bench, 1, 1);
	assert_int_equal(marked(bench, MARK_REREAD) + marked(bench, MARK_RENEWED), 0);
	read_memory_of(bench, 1, 1);
	assert_in_range(marked(bench, MARK_REREAD), 950, 1000);
	assert_true(bench->trace.measures[MEASURE_REREADING] > 0.95);
	read_memory_of(bench, 2, 1);
	assert_int_equal(marked(bench, MARK_REREAD), 0);
	assert_in_range(marked(bench, MARK_RENEWED), 950, 1000);
	read_memory_of(bench, 2, 0);
	assert_in_range(marked(bench, MARK_REREAD), 0, 10);
	assert_in_range(marked(bench, MARK_LOOKUP), 950, 1000);
	bench->sample.tid++;
	read_memory_of(bench, 2, 1);
	assert_int_equal(marked(bench, MARK_REREAD), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(a_memorised_branch_is_not_irregular, bench_new,
						bench_free),
		cmocka_unit_test_setup_teardown(strides_are_told_apart, bench_new, bench_free),
		cmocka_unit_test_setup_teardown(only_dependent_loads_are_chased, bench_new,
						bench_free),
		cmocka_unit_test_setup_teardown(sharing_is_told_by_the_bytes, bench_new,
						bench_free),
		cmocka_unit_test_setup_teardown(a_search_compares_and_keeps_nothing, bench_new,
						bench_free),
		cmocka_unit_test_setup_teardown(iterations_are_told_by_what_they_carry, bench_new,
						bench_free),
		cmocka_unit_test_setup_teardown(a_spilled_variable_is_not_a_saved_register,
						bench_new, bench_free),
		cmocka_unit_test_setup_teardown(an_atomic_is_alone_until_another_thread_comes,
						bench_new, bench_free),
		cmocka_unit_test_setup_teardown(only_unchanged_data_is_reread, bench_new,
						bench_free),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
