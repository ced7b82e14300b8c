/* Loads, stores and atomic operations. Each is one access, however many registers it moves. */
#include "collector/probe/aarch64/rules.h"

/* Returns the address, and moves the base if the instruction says so. */
static struct value take_address(struct cpu *cpu, const struct op *op)
{
	const struct address *address = &op->address;
	struct value *base = &cpu->registers[address->base].half[0], before = *base;
	struct value index =
		value_modified(cpu->registers[address->index].half[0], op->modifier, 8);
	struct value sum = value_add(value_add(before, index), value_known(address->displacement));

	if (address->writeback)
		*base = sum;
	return value_masked(address->writeback == WRITEBACK_AFTER ? before : sum, UNTAGGED);
}

static unsigned lanes_in_memory(const struct op *op, struct operand operand)
{
	return op_has(op, REPLICATES) ? 1 : operand.lanes;
}

/* Where a lane of register `r` out of `n` lies. */
static unsigned lane_offset(const struct op *op, unsigned r, unsigned n, unsigned i, unsigned lanes)
{
	return op->element * (op_has(op, INTERLEAVES) ? i % lanes * n + r : r * lanes + i % lanes);
}

static void load(struct cpu *cpu, const struct op *op)
{
	struct value address = take_address(cpu, op);
	unsigned n = op->n_results, lanes = lanes_in_memory(op, op->to);
	bool known = processor_access(&cpu->processor, STEP_LOAD, address, n * lanes * op->element);

	for (unsigned r = 0; r < n; r++) {
		struct operand to = op->operands[r];
		struct vector result = cpu_blank(cpu, op, to);

		for (unsigned i = 0; i < to.lanes; i++) {
			uint64_t at = address.bits + lane_offset(op, r, n, i, lanes);
			struct value value =
				known ? memory_load_value(cpu->processor.memory, at, op->element)
				      : value_masked(VALUE_UNKNOWN, size_mask(op->element));

			lane_put(&result, to.first + i, to.lane,
				 op_has(op, SIGNED) ? value_signed(value, op->element) : value);
		}
		cpu_write_vector(cpu, to, result);
	}
}

/* An exclusive store succeeds, and its result says so. */
static void store(struct cpu *cpu, const struct op *op)
{
	struct value address = take_address(cpu, op);
	unsigned n = op->n_operands - 1, lanes = op->a.lanes;
	bool known =
		processor_access(&cpu->processor, STEP_STORE, address, n * lanes * op->element);

	for (unsigned r = 0; known && r < n; r++)
		for (unsigned i = 0; i < lanes; i++)
			memory_store_value(cpu->processor.memory,
					   address.bits + lane_offset(op, r, n, i, lanes),
					   cpu_lane(cpu, op, op->operands[r + 1], i), op->element);
	cpu_write(cpu, op->to, value_known(0));
}

/* Its address is reported as a load's, but nothing is read. */
static void prefetch(struct cpu *cpu, const struct op *op)
{
	processor_access(&cpu->processor, STEP_LOAD, take_address(cpu, op), 1);
}

/* The length of a scalable vector is not known, and so neither is the address. */
static void access_scalable(struct cpu *cpu, const struct op *op)
{
	processor_access(&cpu->processor, op_has(op, NO_RESULT) ? STEP_STORE : STEP_LOAD,
			 VALUE_UNKNOWN, VECTOR_SIZE);
	execute_unknown(cpu, op);
}

/* The variant is the size in memory, where that is not the register's. */
static void prepare_access(struct op *op)
{
	if (op->decoded.execute == load)
		op->n_results = op->n_operands - !op->has_address;
	op->element = op->rule->variant ? op->rule->variant
					: op->operands[op->decoded.execute == store].lane;
	if (!op->has_address) {
		int64_t offset = sign_extend(op_field(op, 5, 19) << 13, 4) >> 11;

		op->has_address = true;
		op->address = (struct address){ op->decoded.instruction.pc + offset, ALWAYS_ZERO,
						ALWAYS_ZERO, WRITEBACK_NONE };
	}
}

static void compare_and_swap(struct cpu *cpu, const struct op *op)
{
	struct memory *memory = cpu->processor.memory;
	struct value address = take_address(cpu, op);
	struct value old[2] = { VALUE_UNKNOWN, VALUE_UNKNOWN }, difference = value_known(0);
	unsigned n = op->n_results > 1 ? 2 : 1, size = op->to.lane;
	bool known = processor_access(&cpu->processor, STEP_LOAD, address, n * size);

	processor_access(&cpu->processor, STEP_STORE, address, n * size);
	for (unsigned r = 0; known && r < n; r++) {
		struct operand expected = op->operands[r];

		old[r] = memory_load_value(memory, address.bits + r * size, size);
		difference = value_or(difference,
				      expected.place == DISCARDED
					      ? old[r]
					      : value_xor(old[r], cpu_read(cpu, op, expected)));
	}
	for (unsigned r = 0; known && r < n; r++)
		memory_store_value(memory, address.bits + r * size,
				   value_select(value_is_zero(difference),
						cpu_read(cpu, op, op->operands[n + r]), old[r]),
				   size);
	for (unsigned r = 0; r < n; r++)
		cpu_write(cpu, op->operands[r], old[r]);
}

static void prepare_compare_and_swap(struct op *op)
{
	op->n_results = op->n_operands / 2;
}

enum {
	ADD,
	CLEAR,
	FLIP,
	SET,
	MAXIMUM,
	MINIMUM,
	SWAP,
};

static struct value updated(const struct op *op, struct value old, struct value given)
{
	unsigned size = op->to.lane;
	bool greater = op_has(op, SIGNED)
			       ? sign_extend(given.bits, size) > sign_extend(old.bits, size)
			       : given.bits > old.bits;

	switch (op->rule->variant) {
	case ADD:
		return value_add(old, given);
	case CLEAR:
		return value_and(old, value_not(given));
	case FLIP:
		return value_xor(old, given);
	case SET:
		return value_or(old, given);
	case SWAP:
		return given;
	default:
		return value_unless(old.unknown | given.unknown,
				    greater == (op->rule->variant == MAXIMUM) ? given.bits
									      : old.bits);
	}
}

static void update(struct cpu *cpu, const struct op *op)
{
	struct value address = take_address(cpu, op);
	struct value old = processor_load(&cpu->processor, address, op->to.lane);

	processor_store(&cpu->processor, address, updated(op, old, cpu_read(cpu, op, op->a)),
			op->to.lane);
	cpu_write(cpu, op->to, old);
}

#define LOADS(list, ...) RULE(list, load, OP_MOVE, __VA_ARGS__, .prepare = prepare_access)
#define STORES(list, ...) RULE(list, store, OP_MOVE, __VA_ARGS__, .prepare = prepare_access)

const struct rule transfer_rules[] = {
	LOADS("ldr ldur ldtr ldp ldar ldxr ldaxr ldxp ldaxp", 0),
	LOADS("ldrb ldurb ldtrb ldarb ldxrb ldaxrb", 0, 1),
	LOADS("ldrh ldurh ldtrh ldarh ldxrh ldaxrh", 0, 2),
	LOADS("ldrsb ldursb ldtrsb", SIGNED, 1),
	LOADS("ldrsh ldursh ldtrsh", SIGNED, 2),
	LOADS("ldrsw ldursw ldtrsw ldpsw", SIGNED, 4),
	LOADS("ldnp", STREAMING),
	LOADS("ld1", BITWISE),
	LOADS("ld2 ld3 ld4", INTERLEAVES),
	LOADS("ld1r ld2r ld3r ld4r", REPLICATES),
	STORES("str stur sttr stp stlr", NO_RESULT),
	STORES("strb sturb sttrb stlrb", NO_RESULT, 1),
	STORES("strh sturh sttrh stlrh", NO_RESULT, 2),
	STORES("stnp", NO_RESULT | STREAMING),
	STORES("st1", NO_RESULT | BITWISE),
	STORES("st2 st3 st4", NO_RESULT | INTERLEAVES),
	/* An exclusive pair is one atomic operation, counted at its store. */
	STORES("stxr stlxr stxp stlxp", ATOMIC),
	STORES("stxrb stlxrb", ATOMIC, 1),
	STORES("stxrh stlxrh", ATOMIC, 2),
	RULE("prfm prfum", prefetch, OP_PREFETCH, NO_RESULT, .prepare = prepare_access),
	RULE("cas", compare_and_swap, OP_COMPARE, ATOMIC | READS_RESULT,
	     .prepare = prepare_compare_and_swap),
	RULE("ldadd", update, OP_INTEGER, ATOMIC, ADD),
	RULE("ldclr", update, OP_INTEGER, ATOMIC, CLEAR),
	RULE("ldeor", update, OP_INTEGER, ATOMIC, FLIP),
	RULE("ldset", update, OP_INTEGER, ATOMIC, SET),
	RULE("ldsmax", update, OP_INTEGER, ATOMIC | SIGNED, MAXIMUM),
	RULE("ldsmin", update, OP_INTEGER, ATOMIC | SIGNED, MINIMUM),
	RULE("ldumax", update, OP_INTEGER, ATOMIC, MAXIMUM),
	RULE("ldumin", update, OP_INTEGER, ATOMIC, MINIMUM),
	RULE("swp", update, OP_MOVE, ATOMIC, SWAP),
	RULE("?load", access_scalable, OP_MOVE),
	RULE("?store", access_scalable, OP_MOVE, NO_RESULT),
	{ 0 },
};
