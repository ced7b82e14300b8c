/* The probe's marks on made-up bursts of small loops. */
#include "tests/support/made_burst.h"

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

static void write_as(struct bench *bench, pid_t tid, uint64_t offset)
{
	bench->sample.tid = tid;
	for (size_t i = 0; i < BURST_ROOM; i += 2)
		bench->trace.steps[i] = (struct step){ &load, 0, HEAP + offset, 0, 8, STEP_STORE };
	run_burst(bench);
}

static void the_cache_is_the_machines(void **state)
{
	struct bench *bench = *state;

	bench->trace.l1 = (struct cache_geometry){ .line_bits = 7, .ways = 4, .sets = 256 };
	walk(bench, 60, 128);
	assert_int_equal(marked(bench, MARK_SPLIT), 0);
	walk(bench, 124, 128);
	assert_int_equal(marked(bench, MARK_SPLIT), 1000);
	walk(bench, 0, 256); /* every other set here, but every fourth of 64 sets of 64 bytes */
	assert_int_equal(marked(bench, MARK_CROWDED_SET), 0);
	walk(bench, 0, 1024);
	assert_int_equal(marked(bench, MARK_CROWDED_SET), 1000);
	write_as(bench, 1, 1 << 24);
	write_as(bench, 2, (1 << 24) + 64);
	assert_int_equal(marked(bench, MARK_WRITTEN_ELSEWHERE), 1000);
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
		TEST(a_memorised_branch_is_not_irregular),
		TEST(strides_are_told_apart),
		TEST(the_cache_is_the_machines),
		TEST(only_dependent_loads_are_chased),
		TEST(sharing_is_told_by_the_bytes),
		TEST(a_search_compares_and_keeps_nothing),
		TEST(iterations_are_told_by_what_they_carry),
		TEST(a_spilled_variable_is_not_a_saved_register),
		TEST(an_atomic_is_alone_until_another_thread_comes),
		TEST(only_unchanged_data_is_reread),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
