/* Random instructions on random registers, run by the CPU and by the interpreter. Every bit that
 * the interpreter claims to know must agree, also when some of its inputs are hidden from it.
 * An argument sets how often each mnemonic is tried. */
#include <errno.h>
#include <glib.h>
#include <sys/mman.h>

#include "collector/probe/x86_64/vector.h"
#include "tests/support/draw.h"
#include "tests/support/tracee.h"
#include "tests/support/unit.h"

#define PAGE 4096
#define DRAWS_PER_TRY 60000

struct bench {
	pid_t pid;
	GRand *random;
	uint8_t *code, *data; /* a page each, shared with the child */
	uint8_t data_before[PAGE];
	struct memory *memory;
	ZydisDisassembledInstruction text;
	struct op op;
	struct tracee_state before, after;
	struct cpu cpu;
	struct step step;
	unsigned compared, computed, wrong;
};

static unsigned tries_per_mnemonic = 16;

/* Random bytes behind a plausible start of a legacy, VEX or EVEX instruction. */
static void draw_bytes(struct bench *bench, uint8_t *bytes)
{
	static const uint8_t prefixes[] = { 0x66, 0x66, 0xf2, 0xf3, 0xf0 };
	unsigned map = draw_below(bench->random, 4);

	word_put(bytes, draw_bits(bench->random), 8);
	word_put(bytes + 8,
		 draw_bits(bench->random) &
			 (draw_below(bench->random, 2) ? UINT64_MAX : 0x0f0f0f0f),
		 8);
	switch (draw_below(bench->random, 4)) {
	case 0:
		bytes[0] = 0xc4;
		bytes[1] = (bytes[1] & 0xe0) | MAX(map, 1);
		bytes[2] |= draw_below(bench->random, 2) ? 0x78 : 0;
		break;
	case 1:
		if (draw_below(bench->random, 2))
			*bytes++ = prefixes[draw_below(bench->random, sizeof(prefixes))];
		if (draw_below(bench->random, 2))
			*bytes++ = 0x40 + draw_below(bench->random, 16);
		if (map)
			*bytes++ = 0x0f;
		if (map > 1)
			*bytes = map == 2 ? 0x38 : 0x3a;
		break;
	default:
		bytes[0] = 0x62;
		bytes[1] = (bytes[1] & 0xf0) | MAX(map, 1);
		bytes[2] |= draw_below(bench->random, 2) ? 0x7c : 4;
		bytes[3] = (bytes[3] | 8) & (draw_below(bench->random, 4) ? 0xef : 0xff) &
			   (draw_below(bench->random, 2) ? 0x78 : 0xff);
	}
}

/* Leaves out what would change the child for the instructions to come, or is not one step. */
static bool is_comparable(const struct bench *bench)
{
	const ZydisDecodedInstruction *info = &bench->text.info;
	unsigned operation = bench->op.decoded.instruction.operation;

	for (size_t i = 0; i < info->operand_count_visible; i++)
		if (bench->text.operands[i].type == ZYDIS_OPERAND_TYPE_REGISTER &&
		    ZydisRegisterGetClass(bench->text.operands[i].reg.value) ==
			    ZYDIS_REGCLASS_SEGMENT)
			return false;
	/* Vendors differ on what these do behind a prefix that no compiler puts there. */
	if ((info->meta.branch_type && info->raw.prefix_count) ||
	    (info->mnemonic == ZYDIS_MNEMONIC_BSWAP && info->operand_width == 16) ||
	    (info->mnemonic == ZYDIS_MNEMONIC_PAUSE && info->attributes & ZYDIS_ATTRIB_HAS_REX))
		return false;
	return (operation != OP_MICROCODED || info->meta.branch_type) && operation != OP_SYSCALL &&
	       bench->op.segment == ALWAYS_ZERO && !bench->op.short_address;
}

static void draw_state(struct bench *bench)
{
	const struct op *op = &bench->op;
	uint64_t *registers = bench->before.snapshot.registers;
	uint64_t middle = (uint64_t)bench->data + PAGE / 2;

	bench->before.snapshot.pc = (uint64_t)bench->code;
	bench->before.snapshot.flags =
		0x202 | (draw_bits(bench->random) & (STATUS_FLAGS | FLAG(DF)));
	draw_words(bench->random, registers, 8 * GENERAL_REGISTERS);
	draw_words(bench->random, &bench->before.vectors, sizeof(bench->before.vectors));
	draw_words(bench->random, bench->data + PAGE / 2 - 128, 384);
	registers[RSP] = middle;
	if (op->decoded.instruction.operation == OP_STRING) {
		registers[RSI] = middle + draw_below(bench->random, 40);
		registers[RDI] =
			middle + draw_below(bench->random, 2) * 300 + draw_below(bench->random, 40);
		registers[RCX] = draw_below(bench->random, 40);
	} else if (op->decoded.instruction.operation == OP_GATHER) {
		for (unsigned at = 0; at < ZMM_SIZE; at += op->source_lane)
			word_put(bench->before.vectors.vectors[op->index] + at,
				 draw_below(bench->random, 32) - 16L, op->source_lane);
	} else if (op->index != ALWAYS_ZERO) {
		registers[op->index] = 16 * draw_below(bench->random, 2);
	} else if (bench->text.info.mnemonic == ZYDIS_MNEMONIC_LEAVE) {
		registers[RBP] = middle + 8;
	}
	if (op->base != ALWAYS_ZERO)
		registers[op->base] =
			middle - op->displacement +
			(draw_below(bench->random, 4) ? 0 : draw_below(bench->random, 9));
	memcpy(bench->data_before, bench->data, PAGE);
}

static int read_data(void *context, uint64_t address, void *bytes, size_t size)
{
	const struct bench *bench = context;
	uint64_t offset = address - (uint64_t)bench->data;

	if (offset >= PAGE)
		return -EFAULT;
	memcpy(bytes, bench->data_before + offset, size);
	return 0;
}

static void hide_inputs(struct bench *bench)
{
	struct cpu *cpu = &bench->cpu;

	for (unsigned i = 0; i < SCALAR_REGISTERS; i++)
		if (i < GENERAL_REGISTERS || i >= K0)
			cpu->registers[i] = draw_hidden(bench->random, cpu->registers[i]);
	for (unsigned i = 0; i < 32 * 8; i++)
		lane_put(&cpu->vectors[i / 8], i % 8, 8,
			 draw_hidden(bench->random, lane_get(&cpu->vectors[i / 8], i % 8, 8)));
	cpu_set_flags(cpu, STATUS_FLAGS, draw_hidden(bench->random, cpu->flags));
}

static void interpret(struct bench *bench, bool hide)
{
	struct memory_reader reader = { bench, read_data };
	static struct burst burst;

	memory_begin(bench->memory, &reader, &bench->before.snapshot, 100);
	bench->step = (struct step){ .instruction = &bench->op.decoded.instruction };
	bench->cpu.processor =
		(struct processor){ .pc = (uint64_t)bench->code + bench->text.info.length,
				    .memory = bench->memory,
				    .burst = &burst,
				    .step = &bench->step };
	executor_begin(&bench->cpu, &bench->before.snapshot);
	if (hide)
		hide_inputs(bench);
	bench->op.decoded.execute(&bench->cpu, &bench->op);
}

static void expect(struct bench *bench, const char *what, unsigned i, struct value ours,
		   uint64_t real)
{
	if ((ours.bits ^ real) & ~ours.unknown && bench->wrong++ < 40)
		print_error("%s: %s %u is %#lx, not %#lx (unknown %#lx)\n", bench->text.text, what,
			    i, real, ours.bits, ours.unknown);
}

static void compare(struct bench *bench)
{
	const struct cpu *cpu = &bench->cpu;
	const struct tracee_state *real = &bench->after;
	bool wide = __builtin_cpu_supports("avx512bw");
	unsigned words = wide ? 8 : __builtin_cpu_supports("avx") ? 4 : 2;

	if (bench->step.flags & STEP_GUESSED ||
	    (cpu->processor.stopped && bench->step.flags & STEP_TAKEN))
		return;
	expect(bench, "pc", 0, value_known(cpu->processor.pc), real->snapshot.pc);
	expect(bench, "flags", 0, value_masked(cpu->flags, STATUS_FLAGS | FLAG(DF)),
	       real->snapshot.flags & (STATUS_FLAGS | FLAG(DF)));
	for (unsigned i = 0; i < GENERAL_REGISTERS; i++)
		expect(bench, "register", i, cpu->registers[i], real->snapshot.registers[i]);
	for (unsigned i = 0; wide && i < 8; i++)
		expect(bench, "mask", i, cpu->registers[K0 + i], real->vectors.masks[i]);
	for (unsigned i = 0; i < (wide ? 32 : 16); i++)
		for (unsigned word = 0; word < words; word++)
			expect(bench, "vector word", word, lane_get(&cpu->vectors[i], word, 8),
			       word_get(real->vectors.vectors[i] + 8 * word, 8));
	/* Stores to unknown addresses, and those of unknown length, are dropped. */
	if (bench->step.flags & STEP_ADDRESS_UNKNOWN ||
	    (bench->op.family->operation == OP_STRING && bench->step.flags & STEP_UNKNOWN) ||
	    (bench->op.family->operation == OP_GATHER && bench->step.flags & STEP_UNKNOWN))
		return;
	for (unsigned at = 0; at < PAGE; at += 8)
		expect(bench, "memory at", at,
		       memory_load_value(bench->memory, (uint64_t)bench->data + at, 8),
		       word_get(bench->data + at, 8));
}

/* A repeated string instruction stops after each element. */
static bool run_on_cpu(struct bench *bench)
{
	tracee_set(bench->pid, &bench->before);
	do {
		if (!tracee_step(bench->pid))
			return false;
		tracee_get(bench->pid, &bench->after);
	} while (bench->op.repeat && bench->after.snapshot.pc == (uint64_t)bench->code);
	return true;
}

static void try_instruction(struct bench *bench)
{
	draw_state(bench);

	bool ran = run_on_cpu(bench);

	interpret(bench, false);
	if (!ran)
		return;
	compare(bench);
	if (bench->op.decoded.execute != execute_unknown) {
		bench->compared++;
		bench->computed += !(bench->step.flags & STEP_UNKNOWN);
	}
	interpret(bench, true);
	compare(bench);
}

static void stay_stopped(void *unused)
{
	(void)unused;
}

static void test_known_bits_agree_with_the_cpu(void **state)
{
	static struct bench bench;
	static uint16_t tried[ZYDIS_MNEMONIC_MAX_VALUE + 1]
			     [ZYDIS_INSTRUCTION_ENCODING_MAX_VALUE + 1];
	ZydisDecoder decoder;

	(void)state;
	bench.code = mmap(NULL, 2 * PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
			  MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	assert_ptr_not_equal(bench.code, MAP_FAILED);
	bench.data = bench.code + PAGE;
	bench.pid = tracee_start(stay_stopped, NULL);
	bench.random = g_rand_new_with_seed(1);
	bench.memory = memory_new();
	tracee_get(bench.pid, &bench.before);
	ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
	for (unsigned draw = 0; draw < tries_per_mnemonic * DRAWS_PER_TRY; draw++) {
		ZydisDecodedInstruction *info = &bench.text.info;
		uint8_t bytes[16];

		draw_bytes(&bench, bytes);
		if (ZYAN_FAILED(ZydisDecoderDecodeInstruction(&decoder, NULL, bytes, sizeof(bytes),
							      info)) ||
		    tried[info->mnemonic][info->encoding] == tries_per_mnemonic)
			continue;
		tried[info->mnemonic][info->encoding]++;
		memcpy(bench.code, bytes, sizeof(bytes));
		ZydisDisassembleIntel(ZYDIS_MACHINE_MODE_LONG_64, (uint64_t)bench.code, bytes,
				      sizeof(bytes), &bench.text);
		bench.op = (struct op){ .decoded.instruction.pc = (uint64_t)bench.code };
		if (executor_decode(&bench.op, bytes, sizeof(bytes)) && is_comparable(&bench))
			try_instruction(&bench);
	}
	tracee_end(bench.pid);
	memory_free(bench.memory);
	g_rand_free(bench.random);
	print_message("%u instructions compared, %u wholly computed\n", bench.compared,
		      bench.computed);
	assert_int_equal(bench.wrong, 0);
	assert_true(bench.compared > 300 * tries_per_mnemonic);
	assert_true(bench.computed > 0.85 * bench.compared);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(test_known_bits_agree_with_the_cpu) };

	if (argc > 1)
		tries_per_mnemonic = g_ascii_strtoull(argv[1], NULL, 10);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
