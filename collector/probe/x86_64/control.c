/* Branches, conditions and the stack. */
#include "collector/probe/x86_64/rules.h"

/* Condition codes in the order of their encoding, where the lowest bit negates. */
static inline struct value test_condition(const struct cpu *cpu, unsigned code)
{
	static const uint16_t any_of[] = {
		FLAG(OF), FLAG(CF), FLAG(ZF), FLAG(CF) | FLAG(ZF),
		FLAG(SF), FLAG(PF), FLAG(SF), FLAG(SF) | FLAG(ZF),
	};
	struct value flags = cpu->flags;

	if (code >= 12) /* "less" is SF != OF */
		flags = value_xor(flags, as_flag(value_bit(flags, OF), SF));

	struct value none = value_is_zero(value_masked(flags, any_of[code / 2]));

	return (struct value){ none.bits ^ (~code & 1), none.unknown };
}

static void branch_if(struct cpu *cpu, const struct op *op)
{
	processor_branch(&cpu->processor, test_condition(cpu, op->variant));
}

static void set_if(struct cpu *cpu, const struct op *op)
{
	cpu_write(cpu, op, op->to, test_condition(cpu, op->variant));
}

/* An unknown condition is guessed as a forward branch's is, which keeps the addresses coming. */
static void move_if(struct cpu *cpu, const struct op *op)
{
	struct value condition = test_condition(cpu, op->variant);
	struct value kept = cpu_read(cpu, op, op->a), moved = cpu_read(cpu, op, op->b);

	if (condition.unknown)
		cpu->processor.step->flags |= STEP_GUESSED;
	cpu_write(cpu, op, op->to, value_ones(condition) ? moved : kept);
}

static void branch_if_no_count(struct cpu *cpu, const struct op *op)
{
	processor_branch(&cpu->processor,
			 value_is_zero(cpu_get(cpu, RCX, op->short_address ? 4 : 8)));
}

enum {
	WHILE_EQUAL = 4,
	WHILE_UNEQUAL,
	WHILE_COUNTING
};

static void count_down(struct cpu *cpu, const struct op *op)
{
	unsigned size = op->short_address ? 4 : 8;
	struct value count = cpu_get(cpu, RCX, size);

	cpu_set(cpu, RCX, size, value_carried(count.unknown, count.bits - 1));

	struct value again = value_is_zero(value_is_zero(cpu_get(cpu, RCX, size)));

	if (op->variant != WHILE_COUNTING)
		again = value_and(again, test_condition(cpu, op->variant));
	processor_branch(&cpu->processor, again);
}

static inline void push_value(struct cpu *cpu, struct value value, unsigned size)
{
	struct value *top = &cpu->registers[RSP];

	*top = value_unless(top->unknown, top->bits - size);
	processor_store(&cpu->processor, *top, value, size);
}

static inline struct value pop_value(struct cpu *cpu, unsigned size)
{
	struct value top = cpu->registers[RSP];

	cpu->registers[RSP] = value_unless(top.unknown, top.bits + size);
	return processor_load(&cpu->processor, top, size);
}

static void push_operand(struct cpu *cpu, const struct op *op)
{
	push_value(cpu, cpu_read(cpu, op, op->b), op->lane);
}

static void pop_operand(struct cpu *cpu, const struct op *op)
{
	cpu_write(cpu, op, op->to, pop_value(cpu, op->lane));
}

static void push_flags(struct cpu *cpu, const struct op *op)
{
	struct value flags = cpu->flags;

	flags.unknown |= UINT32_MAX & ~(STATUS_FLAGS | FLAG(DF));
	push_value(cpu, flags, op->lane);
}

static void pop_flags(struct cpu *cpu, const struct op *op)
{
	cpu_set_flags(cpu, STATUS_FLAGS | FLAG(DF), pop_value(cpu, op->lane));
}

static void leave_frame(struct cpu *cpu, const struct op *op)
{
	cpu->registers[RSP] = cpu->registers[RBP];
	cpu_set(cpu, RBP, op->lane, pop_value(cpu, op->lane));
}

static void jump_to(struct cpu *cpu, const struct op *op)
{
	processor_jump(&cpu->processor, cpu_read(cpu, op, op->b));
}

static void call_function(struct cpu *cpu, const struct op *op)
{
	struct value target = cpu_read(cpu, op, op->b);

	if (!target.unknown)
		push_value(cpu, value_known(cpu->processor.pc), 8);
	processor_jump(&cpu->processor, target);
}

static void return_to_caller(struct cpu *cpu, const struct op *op)
{
	struct value top = cpu->registers[RSP];
	struct value target = processor_load(&cpu->processor, top, 8);

	if (!target.unknown)
		cpu->registers[RSP].bits += 8 + op->immediate;
	processor_jump(&cpu->processor, target);
}

static const struct family branch = EXECUTES(branch_if, OP_BRANCH),
			   set = EXECUTES(set_if, OP_SELECT),
			   conditional_move = EXECUTES(move_if, OP_SELECT),
			   no_count = EXECUTES(branch_if_no_count, OP_BRANCH),
			   loop = EXECUTES(count_down, OP_MICROCODED),
			   push = EXECUTES(push_operand, OP_MOVE, TRAIT_MOVES_STACK),
			   pop = EXECUTES(pop_operand, OP_MOVE, TRAIT_MOVES_STACK),
			   save_flags = EXECUTES(push_flags, OP_MICROCODED, TRAIT_MOVES_STACK),
			   restore_flags = EXECUTES(pop_flags, OP_MICROCODED, TRAIT_MOVES_STACK),
			   leave = EXECUTES(leave_frame, OP_MOVE, TRAIT_MOVES_STACK),
			   jump = EXECUTES(jump_to, OP_JUMP),
			   call = EXECUTES(call_function, OP_CALL, TRAIT_MOVES_STACK),
			   ret = EXECUTES(return_to_caller, OP_RETURN, TRAIT_MOVES_STACK);

#define CONDITION(name, code)                                                                      \
	RULE(J##name, branch, code), RULE(SET##name, set, code),                                   \
		RULE(CMOV##name, conditional_move, code)
#define CONDITIONS(name, code) CONDITION(name, code), CONDITION(N##name, (code) + 1)

const struct rule control_rules[] = {
	CONDITIONS(O, 0),
	CONDITIONS(B, 2),
	CONDITIONS(Z, 4),
	CONDITIONS(BE, 6),
	CONDITIONS(S, 8),
	CONDITIONS(P, 10),
	CONDITIONS(L, 12),
	CONDITIONS(LE, 14),
	RULE(JRCXZ, no_count),
	RULE(JECXZ, no_count),
	RULE(LOOP, loop, WHILE_COUNTING),
	RULE(LOOPE, loop, WHILE_EQUAL),
	RULE(LOOPNE, loop, WHILE_UNEQUAL),
	RULE(PUSH, push),
	RULE(POP, pop),
	RULE(PUSHFQ, save_flags),
	RULE(POPFQ, restore_flags),
	RULE(LEAVE, leave),
	RULE(JMP, jump),
	RULE(CALL, call),
	RULE(RET, ret),
	{ 0 },
};
