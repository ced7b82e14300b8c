/* What a trace says of short pieces of machine code. */
#include <errno.h>
#include <glib.h>

#include "collector/probe/counts/spin_loop.h"
#include "collector/probe/x86_64/cpu.h"
#include "tests/support/snippet.h"

#define XMM(n) (REGISTER_VECTOR + (n))
#define LOAD(code) load_code(code, sizeof(code) - 1)
#define RUN(code) (LOAD(code), run())

/* Followed by int3. */
static void load_code(const char *code, size_t size)
{
	memset(flat, 0xcc, DATA - FLAT_ADDRESS);
	memcpy(flat, code, size);
}

static void test_data_flow(void **state)
{
	const struct instruction *it = RUN("\x48\x03\x04\xcb"); /* add rax, [rbx + rcx*8] */

	(void)state;
	ASSERT_LIST(it, inputs, RAX);
	ASSERT_LIST(it, address_inputs, RBX, RCX);
	ASSERT_LIST(it, outputs, RAX, REGISTER_FLAGS);
	it = RUN("\x48\x8d\x04\xcb"); /* lea rax, [rbx + rcx*8] */
	ASSERT_LIST(it, inputs, RBX, RCX);
	assert_int_equal(it->n_address_inputs, 0);
	it = RUN("\x0f\x44\xc3"); /* cmove eax, ebx */
	ASSERT_LIST(it, inputs, RAX, RBX, REGISTER_FLAGS);
	it = RUN("\xf2\x0f\x2a\xc3"); /* cvtsi2sd xmm0, ebx */
	ASSERT_LIST(it, inputs, RBX);
	it = RUN("\xc5\xf3\x51\xc1"); /* vsqrtsd xmm0, xmm1, xmm1 */
	ASSERT_LIST(it, inputs, XMM(1));
	it = RUN("\xc4\xe2\xf5\xb8\xc2"); /* vfmadd231pd ymm0, ymm1, ymm2 */
	ASSERT_LIST(it, inputs, XMM(0), XMM(1), XMM(2));
	assert_int_equal(it->vector_bytes, 32);
	it = RUN("\x53"); /* push rbx */
	ASSERT_LIST(it, inputs, RBX);
	assert_int_equal(it->n_outputs + it->n_address_inputs, 0);
	it = RUN("\xdc\x03"); /* fadd qword [rbx] */
	ASSERT_LIST(it, inputs, REGISTER_X87);
	ASSERT_LIST(it, outputs, REGISTER_X87);
	assert_int_equal(steps[0].flags, STEP_LOAD | STEP_UNKNOWN);
	assert_int_equal(steps[0].load_address, DATA);
}

static void test_classes(void **state)
{
	static const struct {
		const char *code;
		uint8_t operation, flags, vector_bytes;
	} cases[] = {
		{ "\x48\x87\x03", OP_MOVE, INSTRUCTION_ATOMIC, 0 },	   /* xchg [rbx], rax */
		{ "\xf0\xff\x03", OP_INTEGER, INSTRUCTION_ATOMIC, 0 },	   /* lock inc [rbx] */
		{ "\x8b\x45\xfc", OP_MOVE, INSTRUCTION_FRAME_POINTER, 0 }, /* mov eax, [rbp-4] */
		{ "\x8b\x05\x01\x01\x01\x01", OP_MOVE, INSTRUCTION_FIXED_ADDRESS, 0 },
		{ "\xff\xd3", OP_CALL, INSTRUCTION_INDIRECT | INSTRUCTION_FRAME, 0 },
		{ "\x0f\x2b\x03", OP_MOVE, INSTRUCTION_STREAMING, 16 }, /* movntps */
		{ "\xf2\x0f\x5e\xc1", OP_FLOAT_DIVIDE, 0, 0 },		/* divsd */
		{ "\x66\x0f\x38\xdc\xc1", OP_CRYPTO, 0, 16 },		/* aesenc */
		{ "\x0f\xa2", OP_MICROCODED, 0, 0 },			/* cpuid */
		{ "\xd9\xfe", OP_MICROCODED, 0, 0 },			/* fsin */
		{ "\xf3\x90", OP_PAUSE, 0, 0 },
		{ "\xf3\xa4", OP_STRING, 0, 0 },
	};

	(void)state;
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		load_code(cases[i].code, strlen(cases[i].code));

		const struct instruction *it = run();

		assert_int_equal(it->operation, cases[i].operation);
		assert_int_equal(it->flags, cases[i].flags);
		assert_int_equal(it->vector_bytes, cases[i].vector_bytes);
	}
}

static void test_unknowns(void **state)
{
	(void)state;
	snapshot.known &= ~(1u << RAX);
	/* test eax, eax; jz +1; nop; jnz back to the test */
	RUN("\x85\xc0\x74\x01\x90\x75\xf9");
	assert_int_equal(steps[1].flags, STEP_GUESSED);
	assert_int_equal(steps[3].flags, STEP_GUESSED | STEP_TAKEN);
	assert_int_equal(burst.end, BURST_FULL);
	/* pxor xmm0, xmm0; movq rax, xmm0 */
	assert_int_equal(RUN("\x66\x0f\xef\xc0\x66\x48\x0f\x7e\xc0")->n_inputs, 0);
	assert_true(burst.after.known & 1u << RAX);
	/* mov [rax], ebx; jmp rax */
	RUN("\x89\x18\xff\xe0");
	assert_int_equal(steps[0].flags, STEP_STORE | STEP_ADDRESS_UNKNOWN);
	assert_int_equal(burst.end, BURST_UNKNOWN_TARGET);
	/* sub rax, fs:[0x28]; je +1 */
	RUN("\x64\x48\x2b\x04\x25\x28\0\0\0\x74\x01");
	assert_int_equal(steps[1].flags, STEP_TAKEN);
	/* mulsd xmm0, [rbx] */
	word_put(&flat[DATA - FLAT_ADDRESS], 1, 8);
	RUN("\xf2\x0f\x59\x03");
	assert_int_equal(steps[0].flags, STEP_LOAD | STEP_DENORMAL | STEP_UNKNOWN);
}

static void test_system_calls(void **state)
{
	(void)state;
	snapshot.registers[RAX] = 39;
	snapshot.registers[RDX] = 7;
	RUN("\x0f\x05\x90");
	assert_int_equal(burst.end, BURST_SYSCALL);
	assert_int_equal(burst.syscall, 39);
	assert_int_equal(burst.syscall_arguments[2], 7);
	snapshot.registers[RAX] = -ENOSYS;
	snapshot.pc += 2;
	run();
	assert_false(burst.after.known & 1u << RAX);
	snapshot.pc++;
	run();
	assert_true(burst.after.known & 1u << RAX);
}

static void test_division_never_traps(void **state)
{
	static const int64_t divisors[] = { 0, -1, 5 };

	(void)state;
	for (size_t i = 0; i < G_N_ELEMENTS(divisors); i++) {
		snapshot.registers[RAX] = INT64_MIN;
		snapshot.registers[RCX] = divisors[i];
		RUN("\x48\x99\x48\xf7\xf9"); /* cqo; idiv rcx */
		assert_int_equal(steps[1].value, divisors[i]);
		assert_int_equal(burst.n, divisors[i] == 5 ? 3 : 2);
	}
}

static void test_long_string_is_one_step(void **state)
{
	(void)state;
	snapshot.registers[RDI] = DATA;
	snapshot.registers[RCX] = 1 << 30;
	/* rep stosb; mov ecx, [rbx + 8]; mov edx, [rbx + 0x1000] */
	RUN("\xf3\xaa\x8b\x4b\x08\x8b\x93\0\x10\0\0");
	assert_int_equal(steps[0].size, 1 << 30);
	assert_int_equal(steps[1].flags, STEP_LOAD);
	assert_int_equal(steps[2].flags, STEP_LOAD | STEP_UNKNOWN);
}

static void test_spent_budget_ends_the_burst(void **state)
{
	(void)state;
	RUN("\x8b\x03\x48\x81\xc3\0\x10\0\0\xeb\xf5"); /* loads a page further each time */
	assert_int_equal(burst.end, BURST_MEMORY_SPENT);
	assert_int_equal(burst.n, 7 * 3 + 1);
}

static void test_changed_code_is_noticed(void **state)
{
	int bursts = 0;

	(void)state;
	RUN("\x90\xb0\x01"); /* nop; mov al, 1 */
	for (flat[2] = 2; burst.after.registers[RAX] != 2; bursts++) {
		assert_true(bursts < 200);
		run();
	}
	flat[2] = 3;
	run();
	assert_int_equal(burst.after.registers[RAX], 3);
}

static int read_nops(void *unused, uint64_t address, void *bytes, size_t size)
{
	(void)unused;
	(void)address;
	memset(bytes, 0x90, size);
	return 0;
}

static void test_full_cache_ends_bursts_in_new_code(void **state)
{
	(void)state;
	burst = (struct burst){ .steps = steps, .room = G_N_ELEMENTS(steps) };
	do {
		memory_begin(memory, &(struct memory_reader){ NULL, read_nops }, &snapshot, 8);
		machine_run(machine, &snapshot, memory, &burst);
		snapshot.pc = burst.after.pc;
		assert_true(machine_size(machine) < 65536);
	} while (burst.end == BURST_FULL);
	snapshot.pc = FLAT_ADDRESS;
	machine_run(machine, &snapshot, memory, &burst);
	assert_int_equal(burst.end, BURST_FULL);
}

static void test_previous(void **state)
{
	(void)state;
	snapshot.pc += 0x100;
	/* mov rax, [rbx + 0x90909090], whose last bytes are nops themselves */
	LOAD("\x90\x90\x90\x90\x90\x90\x90\x90\x90\x90\x90\x90\x48\x8b\x83\x90\x90\x90\x90");
	run();
	assert_int_equal(machine_previous(machine, memory, FLAT_ADDRESS + 19)->length, 7);
	assert_null(machine_previous(machine, memory, FLAT_ADDRESS));
}

static bool spins_at(size_t offset)
{
	machine_free(machine);
	machine = machine_new();
	run();
	return is_in_spin_loop(machine, memory, FLAT_ADDRESS + offset);
}

static void test_spin_loop(void **state)
{
	(void)state;
	LOAD("\x48\x8b\x03\x48\x39\xd0\x74\xf8"); /* mov rax, [rbx]; cmp rax, rdx; je back */
	assert_true(spins_at(0) && spins_at(3) && spins_at(6));
	assert_false(spins_at(8));
	LOAD("\x48\x8b\x1b\x48\x39\xd3\x74\xf8"); /* the same along a list, through rbx */
	assert_false(spins_at(0));
	LOAD("\x48\x87\x03\x48\x39\xd0\x74\xf8"); /* with xchg for the load */
	assert_false(spins_at(3));
	LOAD("\x48\x89\x03\x48\x39\xd0\x74\xf8"); /* with a store for the load */
	assert_false(spins_at(0));
}

static void test_values_follow_the_operands(void **state)
{
	uint64_t values[3][G_N_ELEMENTS(steps)];

	(void)state;
	LOAD("\x48\xff\x03"); /* inc qword [rbx] */
	for (size_t i = 0; i < 3; i++) {
		flat[DATA - FLAT_ADDRESS] = i == 2;
		burst = (struct burst){ .steps = steps, .values = values[i], .room = 1 };
		memory_begin(memory, &(struct memory_reader){ flat, flat_read }, &snapshot, 8);
		machine_run(machine, &snapshot, memory, &burst);
	}
	assert_true(values[0][0] == values[1][0] && values[0][0] != values[2][0]);
}

static int set_up(void **state)
{
	(void)state;
	snapshot = (struct snapshot){ .pc = FLAT_ADDRESS, .known = 0xffff, .flags = 2 };
	snapshot.registers[RBX] = snapshot.registers[RSP] = DATA;
	machine = machine_new();
	memory = memory_new();
	return 0;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(test_data_flow),
		TEST(test_classes),
		TEST(test_unknowns),
		TEST(test_system_calls),
		TEST(test_division_never_traps),
		TEST(test_long_string_is_one_step),
		TEST(test_spent_budget_ends_the_burst),
		TEST(test_changed_code_is_noticed),
		TEST(test_full_cache_ends_bursts_in_new_code),
		TEST(test_previous),
		TEST(test_spin_loop),
		TEST(test_values_follow_the_operands),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
