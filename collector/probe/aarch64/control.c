/* Branches, system instructions, hints, and every instruction whose result is not computed. */
#include "collector/probe/aarch64/rules.h"

/* Above these, a code pointer holds only a signature. */
#define ADDRESS_BITS 48
#define SYSCALL_NUMBER 8

/* System registers, as bits 5 to 20 of mrs and msr. */
enum {
	DCZID_EL0 = 0xd807,
	NZCV = 0xda10,
	FPCR = 0xda20,
	TPIDR_EL0 = 0xde82,
};

#define DC_ZVA 0x5ba1
#define ZERO_BLOCK_SIZE 64
#define ZERO_BLOCK_CODE 4 /* log2 of its words */

static void jump(struct cpu *cpu, const struct op *op)
{
	struct value target = value_masked(cpu_read(cpu, op, op->a), low_bits(ADDRESS_BITS));

	if (!target.unknown)
		cpu_write(cpu, op->to, value_known(cpu->processor.pc));
	processor_jump(&cpu->processor, target);
}

static void branch_on_flags(struct cpu *cpu, const struct op *op)
{
	processor_branch(&cpu->processor, cpu_condition(cpu, op_field(op, 0, 4)));
}

static void branch_on_bits(struct cpu *cpu, const struct op *op)
{
	struct value clear = value_is_zero(value_masked(cpu_read(cpu, op, op->a), op->immediate));

	processor_branch(&cpu->processor, value_xor(clear, value_known(op_has(op, NEGATES))));
}

static void set_target(struct op *op, unsigned lowest, unsigned count)
{
	struct instruction *instruction = &op->decoded.instruction;
	int64_t words =
		(int64_t)((uint64_t)op_field(op, lowest, count) << (64 - count)) >> (64 - count);

	instruction->target = instruction->pc + words * WORD_SIZE;
}

static void prepare_jump(struct op *op)
{
	struct instruction *instruction = &op->decoded.instruction;

	if (instruction->operation == OP_CALL)
		op->to = general_operand(LINK_REGISTER, 8);
	if (op->a.place == IMMEDIATE) {
		set_target(op, 0, 26);
		op->immediate = instruction->target;
	} else if (instruction->operation != OP_RETURN) {
		instruction->flags |= INSTRUCTION_INDIRECT;
	} else if (op->n_operands == 1) {
		op->operands[op->n_operands++] = general_operand(LINK_REGISTER, 8);
	}
}

/* Capstone calls both the jump and the conditional branch "b". */
static void prepare_jump_or_branch(struct op *op)
{
	if (!op_field(op, 30, 1)) {
		prepare_jump(op);
		return;
	}
	op->decoded.execute = branch_on_flags;
	op->decoded.instruction.operation = OP_BRANCH;
	INSTRUCTION_ADD(&op->decoded.instruction, inputs, REGISTER_FLAGS);
	set_target(op, 5, 19);
}

static void prepare_branch_on_bits(struct op *op)
{
	bool one_bit = op_field(op, 25, 1);

	op->immediate =
		one_bit ? 1ULL << (op_field(op, 31, 1) << 5 | op_field(op, 19, 5)) : UINT64_MAX;
	set_target(op, 5, one_bit ? 14 : 19);
}

void execute_unknown(struct cpu *cpu, const struct op *op)
{
	struct value upper = operand_is_vector(op->to) ? VALUE_UNKNOWN : value_known(0);

	cpu->registers[op->to.place] = (struct vector){ { VALUE_UNKNOWN, upper } };
	if (op->sets_flags)
		cpu->flags = flags_of(VALUE_UNKNOWN);
	cpu->processor.step->flags |= STEP_UNKNOWN;
}

static void read_source(struct cpu *cpu, const struct op *op)
{
	cpu_write(cpu, op->to, cpu_read(cpu, op, op->a));
}

/* FPCR is taken to hold its default, as the arithmetic assumes. */
static void prepare_system_read(struct op *op)
{
	unsigned name = op_field(op, 5, 16);

	if (name != TPIDR_EL0 && name != DCZID_EL0 && name != FPCR)
		return;
	op->a.place = name == TPIDR_EL0 ? THREAD_POINTER : IMMEDIATE;
	op->immediate = name == DCZID_EL0 ? ZERO_BLOCK_CODE : 0;
	op->decoded.execute = read_source;
	op->decoded.instruction.operation = OP_MOVE;
}

static void prepare_system_write(struct op *op)
{
	unsigned name = op_field(op, 5, 16);

	/* Those that name no register change the flags or other processor state. */
	op->sets_flags = name == NZCV || !op_field(op, 19, 2);
	if (name == TPIDR_EL0)
		op->to.place = THREAD_POINTER;
}

static void zero_block(struct cpu *cpu, const struct op *op)
{
	static const uint8_t zeros[ZERO_BLOCK_SIZE];
	struct value address =
		value_masked(cpu_read(cpu, op, op->a), UNTAGGED & -(uint64_t)ZERO_BLOCK_SIZE);

	if (processor_access(&cpu->processor, STEP_STORE, address, ZERO_BLOCK_SIZE))
		memory_store(cpu->processor.memory, address.bits, zeros, ZERO_BLOCK_SIZE);
}

static void prepare_cache_operation(struct op *op)
{
	if (op_field(op, 5, 16) != DC_ZVA)
		return;
	op->a = general_operand(op_field(op, 0, 5), 8);
	op->decoded.execute = zero_block;
	op->decoded.instruction.operation = OP_MOVE;
	op->decoded.instruction.vector_bytes = VECTOR_SIZE;
}

static void stop_at_syscall(struct cpu *cpu, const struct op *op)
{
	const struct value arguments[] = { cpu->registers[0].half[0], cpu->registers[1].half[0],
					   cpu->registers[2].half[0] };

	processor_syscall(&cpu->processor, cpu_read(cpu, op, general_operand(SYSCALL_NUMBER, 4)),
			  arguments);
}

const struct rule control_rules[] = {
	RULE("b", jump, OP_JUMP, NO_RESULT, .prepare = prepare_jump_or_branch),
	RULE("br", jump, OP_JUMP, NO_RESULT, .prepare = prepare_jump),
	RULE("bl blr", jump, OP_CALL, NO_RESULT, .prepare = prepare_jump),
	RULE("ret", jump, OP_RETURN, NO_RESULT, .prepare = prepare_jump),
	RULE("cbz tbz", branch_on_bits, OP_BRANCH, NO_RESULT, .prepare = prepare_branch_on_bits),
	RULE("cbnz tbnz", branch_on_bits, OP_BRANCH, NO_RESULT | NEGATES,
	     .prepare = prepare_branch_on_bits),
	RULE("svc", stop_at_syscall, OP_SYSCALL, NO_RESULT),
	RULE("udf brk hlt hvc smc eret drps dcps1 dcps2 dcps3 sys sysl at tlbi", execute_trap,
	     OP_MICROCODED, NO_RESULT),
	/* BTI and the signing of return addresses are hints. */
	RULE("nop hint sev sevl clrex", execute_nothing, OP_NOTHING, NO_RESULT),
	/* Spin loops use isb as a delay, since yield takes no time on most cores. */
	RULE("yield wfe wfi isb", execute_nothing, OP_PAUSE, NO_RESULT),
	RULE("dmb dsb", execute_nothing, OP_FENCE, NO_RESULT),
	RULE("dc ic", execute_nothing, OP_MICROCODED, NO_RESULT,
	     .prepare = prepare_cache_operation),
	RULE("mrs", execute_unknown, OP_MICROCODED, .prepare = prepare_system_read),
	RULE("msr", execute_unknown, OP_MICROCODED, NO_RESULT, .prepare = prepare_system_write),

	RULE("aese aesd sha1c sha1m sha1p sha1su0 sha1su1 sha256h sha256h2 sha256su0 sha256su1",
	     execute_unknown, OP_CRYPTO, READS_RESULT),
	RULE("aesmc aesimc sha1h pmul pmull pmull2", execute_unknown, OP_CRYPTO),
	RULE("sqdmulh sqrdmulh sqdmull sqdmull2 urecpe ursqrte", execute_unknown, OP_MULTIPLY),
	RULE("sqdmlal sqdmlal2 sqdmlsl sqdmlsl2 ?accumulate", execute_unknown, OP_MULTIPLY,
	     READS_RESULT),
	RULE("frecpe frecps frecpx frsqrte frsqrts fmulx", execute_unknown, OP_FLOAT_MULTIPLY),
	RULE("fcvtxn fcvtxn2", execute_unknown, OP_CONVERT),
	RULE("suqadd usqadd", execute_unknown, OP_INTEGER, READS_RESULT),
	/* A name with "?" stands for a class of instructions. This one serves all that have no
	 * rule. */
	RULE("?integer", execute_unknown, OP_INTEGER),
	RULE("?compare", execute_unknown, OP_COMPARE, NO_RESULT),
	{ 0 },
};
