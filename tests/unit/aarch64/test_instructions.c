/* Instructions on random registers, run by the CPU and by the interpreter. Every bit that the
 * interpreter claims to know must agree, also when some of its inputs are hidden from it.
 * An argument sets how often each form of each mnemonic is tried. */
#include <errno.h>
#include <sys/mman.h>

#include "base/map.h"
#include "collector/probe/aarch64/decode.h"
#include "collector/probe/aarch64/rules.h"
#include "tests/support/draw.h"
#include "tests/support/tracee.h"
#include "tests/support/unit.h"

#define HALF_MAPPING 65536 /* the largest page */
#define DATA_SIZE 4096
#define REACH 128 /* of an access, either way from the middle of the data */
#define DRAWS 600000

struct bench {
	pid_t pid;
	GRand *random;
	uint8_t *code, *data; /* shared with the child */
	uint8_t data_before[DATA_SIZE];
	struct memory *memory;
	GArray *words;	     /* one of each form met */
	GHashTable *tries;   /* by form */
	GHashTable *reached; /* mnemonics that the CPU ran */
	struct op op;
	struct tracee_state before, after;
	struct cpu cpu;
	struct step step;
	unsigned compared, computed, wrong;
};

static unsigned tries_per_form = 4;

/* Rare encodings and aliases lie a few bits from others, so most words come from earlier ones. */
static uint32_t draw_instruction(struct bench *bench)
{
	static const uint8_t register_fields[] = { 0, 5, 10, 16 };
	GRand *random = bench->random;

	if (!bench->words->len || !draw_below(random, 8))
		return draw_bits(random);

	uint32_t word =
		g_array_index(bench->words, uint32_t, draw_below(random, bench->words->len));

	word ^= draw_below(random, 1 << 10);
	if (!draw_below(random, 4))
		word &= ~(draw_below(random, 2) ? 7u : 63u << 16);
	for (unsigned n = draw_below(random, 4); n; n--)
		word ^= 1u << (10 + draw_below(random, 22));
	while (!draw_below(random, 4))
		word |= 31u << register_fields[draw_below(random, 4)];
	if (!draw_below(random, 8))
		word = (word & ~(31u << 16)) | (word >> 5 & 31) << 16;
	return word;
}

static unsigned form_of(const struct bench *bench)
{
	const struct op *op = &bench->op;
	uint64_t hash = hash_text(op->address.writeback, bench->op.name);

	hash = hash_mix(hash, op->modifier.shift << 2 | !op->modifier.extend_from << 1 |
				      (op->address.index == ALWAYS_ZERO));
	for (const struct operand *it = op->operands; it < op->operands + op->n_operands; it++)
		hash = hash_mix(hash, it->lane << 8 | it->lanes << 2 | operand_is_vector(*it) << 1 |
					      (it->place == IMMEDIATE));
	return (unsigned)hash;
}

static bool is_exclusive_store(const char *name)
{
	return g_str_has_prefix(name, "stx") || g_str_has_prefix(name, "stlx");
}

/* Leaves out what would change the child for the instructions to come, what a step disturbs
 * (an exclusive store fails), and what the architecture leaves unpredictable. */
static bool is_comparable(const struct bench *bench)
{
	const struct op *op = &bench->op;
	unsigned operation = op->decoded.instruction.operation;

	for (unsigned i = 0; i < op->n_operands; i++)
		if ((op->address.writeback && op->operands[i].place == op->address.base) ||
		    (i && i < op->n_results && op->operands[i].place == op->to.place))
			return false;
	return operation != OP_MICROCODED && operation != OP_SYSCALL && operation != OP_PAUSE &&
	       operation != OP_NOTHING && !is_exclusive_store(op->name);
}

static void draw_state(struct bench *bench)
{
	const struct op *op = &bench->op;
	GRand *random = bench->random;
	uint64_t *registers = bench->before.snapshot.registers;
	uint64_t middle = (uint64_t)bench->data + DATA_SIZE / 2;

	bench->before.snapshot.pc = (uint64_t)bench->code;
	bench->before.snapshot.flags = draw_below(random, 16) << 28;
	draw_words(random, registers, 8 * GENERAL_REGISTERS);
	for (unsigned i = 0; i < op->n_operands; i++)
		if (operand_is_vector(op->operands[i]))
			draw_words(random,
				   bench->before.vectors.vectors[op->operands[i].place % 32],
				   VECTOR_SIZE);
	if (op->decoded.instruction.flags & INSTRUCTION_INDIRECT ||
	    op->decoded.instruction.operation == OP_RETURN)
		registers[op->a.place % 32] = middle;
	if (!op->has_address || op->address.base == ALWAYS_ZERO)
		return;
	draw_words(random, bench->data + DATA_SIZE / 2 - REACH, 2 * REACH);
	if (op->address.index != ALWAYS_ZERO)
		registers[op->address.index] = draw_below(random, 9) - 4L;
	registers[op->address.base] =
		middle - (op->address.writeback == WRITEBACK_AFTER ? 0 : op->address.displacement);
	if (op_has(op, ATOMIC) && op->to.place < GENERAL_REGISTERS && draw_below(random, 2))
		word_put(bench->data + DATA_SIZE / 2, registers[op->to.place], op->to.lane);
	memcpy(bench->data_before, bench->data, DATA_SIZE);
}

static int read_data(void *context, uint64_t address, void *bytes, size_t size)
{
	const struct bench *bench = context;
	uint64_t offset = address - (uint64_t)bench->data;

	if (offset >= DATA_SIZE)
		return -EFAULT;
	memcpy(bytes, bench->data_before + offset, size);
	return 0;
}

static void interpret(struct bench *bench, bool hide)
{
	static struct burst burst;
	struct cpu *cpu = &bench->cpu;

	memory_begin(bench->memory, &(struct memory_reader){ bench, read_data },
		     &bench->before.snapshot, 100);
	bench->step = (struct step){ .instruction = &bench->op.decoded.instruction };
	cpu->processor = (struct processor){ (uint64_t)bench->code + WORD_SIZE, bench->memory,
					     &burst, &bench->step, false };
	executor_begin(cpu, &bench->before.snapshot);
	for (unsigned i = 0; hide && i < ALWAYS_ZERO; i++)
		for (unsigned half = 0; half < (i < REGISTER_VECTOR ? 1 : 2); half++)
			cpu->registers[i].half[half] =
				draw_hidden(bench->random, cpu->registers[i].half[half]);
	if (hide)
		cpu->flags = flags_of(value_right(
			draw_hidden(bench->random, value_known(bench->before.snapshot.flags)), 28));
	bench->op.decoded.execute(cpu, &bench->op);
}

static void expect(struct bench *bench, const char *what, unsigned i, struct value ours,
		   uint64_t real)
{
	if ((ours.bits ^ real) & ~ours.unknown && bench->wrong++ < 60)
		print_error("%08x %s: %s %u is %#lx, not %#lx (unknown %#lx)\n", bench->op.word,
			    bench->op.name, what, i, real, ours.bits, ours.unknown);
}

/* What changed must be listed as an output, or lie inside the store. */
static void compare_description(struct bench *bench)
{
	const struct op *op = &bench->op;
	const struct instruction *it = &op->decoded.instruction;
	const struct step *step = &bench->step;

	for (unsigned i = 0; i < GENERAL_REGISTERS; i++)
		if (!memchr(it->outputs, (int)i, it->n_outputs) &&
		    !(op->address.writeback && i == op->address.base))
			expect(bench, "unlisted register", i,
			       value_known(bench->before.snapshot.registers[i]),
			       bench->after.snapshot.registers[i]);
	for (unsigned at = DATA_SIZE / 2 - REACH; op->has_address && at < DATA_SIZE / 2 + REACH;
	     at++)
		if ((uint64_t)bench->data + at - step->store_address >= step->size)
			expect(bench, "unlisted byte", at, value_known(bench->data_before[at]),
			       bench->data[at]);
}

static void compare(struct bench *bench)
{
	const struct cpu *cpu = &bench->cpu;
	const struct tracee_state *real = &bench->after;
	const struct value flags[] = { cpu->flags.overflow, cpu->flags.carry, cpu->flags.zero,
				       cpu->flags.negative };

	if (bench->step.flags & STEP_GUESSED || cpu->processor.stopped)
		return;
	expect(bench, "pc", 0, value_known(cpu->processor.pc), real->snapshot.pc);
	for (unsigned i = 0; i < 4; i++)
		expect(bench, "flag", i, flags[i], real->snapshot.flags >> (28 + i) & 1);
	for (unsigned i = 0; i < GENERAL_REGISTERS; i++) {
		expect(bench, "register", i, cpu->registers[i].half[0],
		       real->snapshot.registers[i]);
		for (unsigned half = 0; half < 2; half++)
			expect(bench, "vector half", half,
			       cpu->registers[REGISTER_VECTOR + i].half[half],
			       word_get(real->vectors.vectors[i] + 8 * half, 8));
	}
	if (!bench->op.has_address || bench->op.address.base == ALWAYS_ZERO ||
	    bench->step.flags & STEP_ADDRESS_UNKNOWN)
		return;
	for (unsigned at = DATA_SIZE / 2 - REACH; at < DATA_SIZE / 2 + REACH; at += 8)
		expect(bench, "memory at", at,
		       memory_load_value(bench->memory, (uint64_t)bench->data + at, 8),
		       word_get(bench->data + at, 8));
}

static void try_instruction(struct bench *bench)
{
	word_put(bench->code, bench->op.word, WORD_SIZE);
	__builtin___clear_cache((char *)bench->code, (char *)bench->code + WORD_SIZE);
	draw_state(bench);
	tracee_set(bench->pid, &bench->before);
	if (!tracee_step(bench->pid))
		return;
	tracee_get(bench->pid, &bench->after);
	g_hash_table_add(bench->reached, (void *)bench->op.name);
	interpret(bench, false);
	compare(bench);
	if (bench->op.address.base != ALWAYS_ZERO && !(bench->step.flags & STEP_ADDRESS_UNKNOWN))
		compare_description(bench);
	if (bench->op.decoded.execute != execute_unknown) {
		bench->compared++;
		bench->computed += !(bench->step.flags & STEP_UNKNOWN);
	}
	interpret(bench, true);
	compare(bench);
}

static void try_word(struct bench *bench, uint32_t word)
{
	struct op *op = &bench->op;

	*op = (struct op){ .decoded.instruction.pc = (uint64_t)bench->code };
	if (!executor_decode(op, (uint8_t *)&word, WORD_SIZE))
		return;

	void *form = GUINT_TO_POINTER(form_of(bench));
	unsigned tries = GPOINTER_TO_UINT(g_hash_table_lookup(bench->tries, form));
	/* General registers have few forms, and carry the addresses and the branches. */
	unsigned wanted = tries_per_form * (operand_is_vector(op->to) ? 1 : 4);

	if (tries == wanted || !is_comparable(bench))
		return;
	if (!tries)
		g_array_append_val(bench->words, word);
	g_hash_table_insert(bench->tries, form, GUINT_TO_POINTER(tries + 1));
	try_instruction(bench);
}

/* Finds misspelt names too. */
static unsigned count_unreached(const struct bench *bench, const struct rule *rules)
{
	unsigned n = 0;

	for (const struct rule *rule = rules; rule->names; rule++) {
		char **names = g_strsplit(rule->names, " ", 0);

		for (char **name = names; *name; name++) {
			if (**name == '?' || is_exclusive_store(*name) ||
			    g_hash_table_contains(bench->reached, *name))
				continue;
			print_message("not reached: %s\n", *name);
			n++;
		}
		g_strfreev(names);
	}
	return n;
}

static void stay_stopped(void *unused)
{
	(void)unused;
}

static void test_known_bits_agree_with_the_cpu(void **state)
{
	static struct bench bench;

	(void)state;
	bench.code = mmap(NULL, 2 * HALF_MAPPING, PROT_READ | PROT_WRITE | PROT_EXEC,
			  MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	assert_ptr_not_equal(bench.code, MAP_FAILED);
	bench.data = bench.code + HALF_MAPPING;
	bench.pid = tracee_start(stay_stopped, NULL);
	bench.random = g_rand_new_with_seed(1);
	bench.memory = memory_new();
	bench.words = g_array_new(false, false, sizeof(uint32_t));
	bench.tries = g_hash_table_new(NULL, NULL);
	bench.reached = g_hash_table_new(g_str_hash, g_str_equal);
	tracee_get(bench.pid, &bench.before);
	for (unsigned draw = 0; draw < DRAWS; draw++)
		try_word(&bench, draw_instruction(&bench));
	tracee_end(bench.pid);
	print_message("%u instructions compared, %u wholly computed; %u mnemonics in %u forms\n",
		      bench.compared, bench.computed, g_hash_table_size(bench.reached),
		      bench.words->len);
	assert_int_equal(bench.wrong, 0);
	assert_int_equal(count_unreached(&bench, integer_rules) +
				 count_unreached(&bench, transfer_rules) +
				 count_unreached(&bench, packed_rules) +
				 count_unreached(&bench, float_rules) +
				 count_unreached(&bench, shuffle_rules),
			 0);
	assert_true(bench.computed > 0.95 * bench.compared);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(test_known_bits_agree_with_the_cpu) };

	if (argc > 1)
		tries_per_form = g_ascii_strtoull(argv[1], NULL, 10);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
