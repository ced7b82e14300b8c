/* The probe's marks on made-up bursts of a two-instruction loop. */
#include "tests/support/unit.h"

#include "collector/probe/counts/lines.h"
#include "collector/probe/counts/stalls.h"

#define HEAP 0x10000000ULL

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
	bench->trace.sample = &bench->sample;
	bench->trace.histories = &bench->histories;
	bench->trace.number = LATELY;
	bench->trace.burst.n = BURST_ROOM;
	(void)ARRAY_ADD(bench->histories.by_instruction);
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
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
