/* What a trace says of short pieces of machine code. This runs on any architecture. */
#include "collector/probe/aarch64/cpu.h"
#include "collector/probe/counts/spin_loop.h"
#include "tests/support/snippet.h"

#define V(n) (REGISTER_VECTOR + (n))
#define RUN(...) run_words((uint32_t[]){ __VA_ARGS__ }, sizeof((uint32_t[]){ __VA_ARGS__ }))

/* The zeros that follow them are a trap. */
static const struct instruction *run_words(const uint32_t *words, size_t size)
{
	memset(flat, 0, DATA - FLAT_ADDRESS);
	memcpy(flat, words, size);
	return run();
}

static void test_data_flow(void **state)
{
	const struct instruction *it = RUN(0xf8627820); /* ldr x0, [x1, x2, lsl 3] */

	(void)state;
	ASSERT_LIST(it, address_inputs, 1, 2);
	ASSERT_LIST(it, outputs, 0);
	assert_int_equal(it->n_inputs, 0);
	it = RUN(0xacc10c22); /* ldp q2, q3, [x1], 32 */
	ASSERT_LIST(it, outputs, V(2), V(3));
	assert_int_equal(steps[0].load_address, DATA);
	assert_int_equal(steps[0].size, 32);
	assert_int_equal(burst.after.registers[1], DATA + 32);
	it = RUN(0x1a830460); /* cinc w0, w3, ne */
	ASSERT_LIST(it, inputs, 3, REGISTER_FLAGS);
	it = RUN(0xeb04007f); /* cmp x3, x4 */
	ASSERT_LIST(it, inputs, 3, 4);
	ASSERT_LIST(it, outputs, REGISTER_FLAGS);
	it = RUN(0x4fa21020); /* fmla v0.4s, v1.4s, v2.s[1] */
	ASSERT_LIST(it, inputs, V(0), V(1), V(2));
	it = RUN(0x4e0c1c60); /* ins v0.s[1], w3 */
	ASSERT_LIST(it, inputs, V(0), 3);
	it = RUN(0x4e284820); /* aese v0.16b, v1.16b */
	ASSERT_LIST(it, inputs, V(0), V(1));
	ASSERT_LIST(it, outputs, V(0));
}

static void test_classes(void **state)
{
	static const struct {
		uint32_t word;
		uint8_t operation, flags, vector_bytes;
	} cases[] = {
		{ 0xf8e00022, OP_INTEGER, INSTRUCTION_ATOMIC, 0 }, /* ldaddal x0, x2, [x1] */
		{ 0xc800fc22, OP_MOVE, INSTRUCTION_ATOMIC, 0 },	   /* stlxr w0, x2, [x1] */
		{ 0x995fc020, OP_MOVE, 0, 0 },			   /* ldapur w0, [x1, -4] */
		{ 0xa9bf7bfd, OP_MOVE, INSTRUCTION_FRAME, 0 },	   /* stp x29, x30, [sp, -16]! */
		{ 0xb85fc3a0, OP_MOVE, INSTRUCTION_FRAME_POINTER, 0 }, /* ldur w0, [x29, -4] */
		{ 0xb9000fe0, OP_MOVE, INSTRUCTION_FRAME_POINTER, 0 }, /* str w0, [sp, 12] */
		{ 0xf9400bf3, OP_MOVE, INSTRUCTION_FRAME, 0 },	       /* ldr x19, [sp, 16] */
		{ 0x58000040, OP_MOVE, INSTRUCTION_FIXED_ADDRESS, 0 }, /* ldr x0, .+8 */
		{ 0xac000420, OP_MOVE, INSTRUCTION_STREAMING, 16 },    /* stnp q0, q1, [x1] */
		{ 0xd63f0020, OP_CALL, INSTRUCTION_INDIRECT, 0 },      /* blr x1 */
		{ 0xd71f0822, OP_JUMP, INSTRUCTION_INDIRECT, 0 },      /* braa x1, x2 */
		{ 0x54000041, OP_BRANCH, 0, 0 },		       /* b.ne .+8 */
		{ 0xd503245f, OP_NOTHING, 0, 0 },		       /* bti c */
		{ 0xd5033fdf, OP_PAUSE, 0, 0 },			       /* isb */
		{ 0x9ac20820, OP_DIVIDE, 0, 0 },		       /* udiv x0, x1, x2 */
		{ 0x1e621820, OP_FLOAT_DIVIDE, 0, 0 },		       /* fdiv d0, d1, d2 */
		{ 0x0e22d420, OP_FLOAT_ADD, 0, 8 },  /* fadd v0.2s, v1.2s, v2.2s */
		{ 0x4e829420, OP_MULTIPLY, 0, 16 },  /* sdot v0.4s, v1.16b, v2.16b */
		{ 0x25221c20, OP_COMPARE, 0, 0 },    /* whilelo p0.b, x1, x2 */
		{ 0xd53be040, OP_MICROCODED, 0, 0 }, /* mrs x0, cntvct_el0 */
	};

	(void)state;
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		const struct instruction *it = RUN(cases[i].word);

		assert_int_equal(i << 24 | it->operation << 16 | it->flags << 8 | it->vector_bytes,
				 i << 24 | cases[i].operation << 16 | cases[i].flags << 8 |
					 cases[i].vector_bytes);
	}
}

/* Single-stepping cannot show this: there the store fails. */
static void test_exclusive_store_succeeds(void **state)
{
	(void)state;
	snapshot.registers[0] = 1;
	snapshot.registers[2] = 77;
	RUN(0xc8007c22, 0xf9400023); /* stxr w0, x2, [x1]; ldr x3, [x1] */
	assert_int_equal(burst.after.registers[0], 0);
	assert_int_equal(burst.after.registers[3], 77);
}

static void test_signed_return_address(void **state)
{
	(void)state;
	snapshot.registers[LINK_REGISTER] = 0x0035ULL << 48 | (FLAT_ADDRESS + 64);
	RUN(0xd65f0bff); /* retaa */
	assert_int_equal(steps[1].instruction->pc, FLAT_ADDRESS + 64);
}

static void test_zeroed_block(void **state)
{
	(void)state;
	memset(flat + (DATA - FLAT_ADDRESS), 1, 128);
	snapshot.registers[1] += 9;
	RUN(0xd50b7421, 0xf8433022); /* dc zva, x1; ldur x2, [x1, 51] */
	assert_int_equal(steps[0].store_address, DATA);
	assert_int_equal(burst.after.registers[2], 0x0101010100000000);
}

static void test_what_a_perf_sample_lacks_is_unknown(void **state)
{
	(void)state;
	RUN(0x9e660000, 0x54000040); /* fmov x0, d0; b.eq .+8 */
	assert_false(burst.after.known & 1);
	assert_int_equal(steps[1].flags, STEP_GUESSED);
	RUN(0xd53bd040, 0xf9400000); /* mrs x0, tpidr_el0; ldr x0, [x0] */
	assert_true(steps[1].flags & STEP_ADDRESS_UNKNOWN);
}

static void test_scalable_vectors_leave_nothing_stale(void **state)
{
	(void)state;
	RUN(0x0420e3e2, 0x04b0e3e3, 0x04215024); /* cntb x2; incw x3; addvl x4, x1, 1 */
	assert_int_equal(burst.after.known & 0x1e, 2);
	RUN(0x2f00e400, 0xa400a020,
	    0x9e660000); /* movi d0, 0; ld1b z0.b, p0/z, [x1]; fmov x0, d0 */
	assert_true(steps[1].flags & STEP_LOAD);
	assert_false(burst.after.known & 1);
}

/* Each of these has another name, or other details, in Capstone 5 than in 4. */
static void test_both_capstones_give_one_result(void **state)
{
	const uint64_t unknown = UINT64_MAX;
	const struct {
		uint32_t words[4];
		uint64_t x0;
	} cases[] = {
		{ { 0xab030040 }, 12 },			   /* adds x0, x2, x3 */
		{ { 0x12800000 }, UINT32_MAX },		   /* mov w0, -1 */
		{ { 0xaa0303e0, 0xb37f03e0 }, 5 },	   /* mov x0, x3; bfc x0, 1, 1 */
		{ { 0x4cdf8022, 0xaa0103e0 }, DATA + 32 }, /* ld2 {v2, v3}, [x1], 32; mov x0, x1 */
		{ { 0x4dffc422, 0xaa0103e0 }, DATA + 4 },  /* ld2r {v2.8h, v3.8h}, [x1], 4 */
		{ { 0xf9000022, 0xf8230020 }, 5 },	   /* str x2, [x1]; ldadd x3, x0, [x1] */
		{ { 0xaa0303e0, 0xd503233f }, 7 },	   /* mov x0, x3; paciasp */
		/* fmov d1, x2; fmov v1.d[1], x3; dup v0.2d, v1.d[1]; fmov x0, d0 */
		{ { 0x9e670041, 0x9eaf0061, 0x4e180420, 0x9e660000 }, 7 },
		/* fmov d1, x2; fadd h0, h1, h1; fmov x0, d0 */
		{ { 0x9e670041, 0x1ee12820, 0x9e660000 }, unknown },
	};

	(void)state;
	snapshot.registers[2] = 5;
	snapshot.registers[3] = 7;
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		run_words(cases[i].words, sizeof(cases[i].words));
		assert_int_equal(burst.after.known & 1 ? burst.after.registers[0] : unknown,
				 cases[i].x0);
	}
}

static void test_denormal(void **state)
{
	(void)state;
	snapshot.registers[2] = 5;
	RUN(0x9e670040, 0x1e602800); /* fmov d0, x2; fadd d0, d0, d0 */
	assert_int_equal(steps[0].flags, 0);
	assert_int_equal(steps[1].flags, STEP_DENORMAL);
}

static void test_system_call(void **state)
{
	(void)state;
	RUN(0xd2800808, 0xd4000001); /* mov x8, 64; svc 0 */
	assert_int_equal(burst.end, BURST_SYSCALL);
	assert_int_equal(burst.syscall, 64);
	assert_int_equal(burst.syscall_arguments[1], DATA);
}

static void test_previous(void **state)
{
	(void)state;
	RUN(0);
	assert_int_equal(machine_previous(machine, memory, FLAT_ADDRESS + 128)->pc,
			 FLAT_ADDRESS + 124);
}

static void test_random_words(void **state)
{
	GRand *random = g_rand_new_with_seed(1);
	uint32_t words[32];
	size_t total = 0;

	(void)state;
	for (unsigned round = 0; round < 1500; round++) {
		for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
			words[i] = g_rand_int(random);
		total += flat_run_checked((uint8_t *)words, sizeof(words));
	}
	g_rand_free(random);
	assert_true(total > 15000);
}

static void test_spin_loop(void **state)
{
	(void)state;
	RUN(0x88dffc20, 0x34ffffe0); /* ldar w0, [x1]; cbz w0, back */
	assert_true(is_in_spin_loop(machine, memory, FLAT_ADDRESS + 4));
	RUN(0x38401420, 0x34ffffe0); /* ldrb w0, [x1], 1; cbz w0, back */
	assert_false(is_in_spin_loop(machine, memory, FLAT_ADDRESS + 4));
}

static int set_up(void **state)
{
	(void)state;
	snapshot = (struct snapshot){ .pc = FLAT_ADDRESS, .known = UINT32_MAX };
	snapshot.registers[1] = snapshot.registers[STACK_POINTER] = DATA;
	machine = machine_new();
	memory = memory_new();
	return 0;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(test_data_flow),
		TEST(test_classes),
		TEST(test_exclusive_store_succeeds),
		TEST(test_signed_return_address),
		TEST(test_zeroed_block),
		TEST(test_what_a_perf_sample_lacks_is_unknown),
		TEST(test_scalable_vectors_leave_nothing_stale),
		TEST(test_both_capstones_give_one_result),
		TEST(test_denormal),
		TEST(test_system_call),
		TEST(test_previous),
		TEST(test_spin_loop),
		TEST(test_random_words),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
