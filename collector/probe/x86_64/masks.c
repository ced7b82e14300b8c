/* Instructions on the AVX-512 mask registers. The lane is the part of the mask that they use. */
#include "collector/probe/x86_64/rules.h"

enum {
	COPY,
	NOT,
	AND,
	AND_NOT,
	OR,
	XOR,
	XOR_NOT,
	ADD,
	LEFT,
	RIGHT,
	JOIN
};

static struct value mask_result(const struct op *op, struct value a, struct value b)
{
	switch (op->variant) {
	case COPY:
		return b;
	case NOT:
		return value_not(b);
	case AND:
		return value_and(a, b);
	case AND_NOT:
		return value_and(value_not(a), b);
	case OR:
		return value_or(a, b);
	case XOR:
		return value_xor(a, b);
	case XOR_NOT:
		return value_not(value_xor(a, b));
	case ADD:
		return value_carried(a.unknown | b.unknown, a.bits + b.bits);
	case LEFT:
		return value_left(a, b.bits & 0xff);
	case RIGHT:
		return value_right(value_masked(a, size_mask(op->lane)), b.bits & 0xff);
	default:
		return value_xor(value_left(a, 4 * op->lane),
				 value_masked(b, low_bits(4 * op->lane)));
	}
}

static void combine_masks(struct cpu *cpu, const struct op *op)
{
	struct value a = op->variant == COPY ? value_known(0) : cpu_read(cpu, op, op->a);
	struct value result = mask_result(op, a, cpu_read(cpu, op, op->b));

	cpu_write(cpu, op, op->to, value_masked(result, size_mask(op->lane)));
}

static void test_masks(struct cpu *cpu, const struct op *op)
{
	struct value a = cpu_read(cpu, op, op->a), b = cpu_read(cpu, op, op->b);
	struct value zero = mask_result(op, a, b);
	struct value carry = op->variant == OR ? value_not(zero) : value_and(value_not(a), b);

	cpu_set_zero_and_carry(cpu, value_is_zero(value_masked(zero, size_mask(op->lane))),
			       value_is_zero(value_masked(carry, size_mask(op->lane))));
}

/* vp2intersect names one mask of the pair that it writes. */
static void forget_pair(struct cpu *cpu, const struct op *op)
{
	execute_unknown(cpu, op);
	cpu->registers[K0 + ((op->to.number - K0) ^ 1)] = VALUE_UNKNOWN;
}

static const struct family pair = EXECUTES(forget_pair, OP_COMPARE),
			   move = EXECUTES(combine_masks, OP_MOVE),
			   logic = EXECUTES(combine_masks, OP_INTEGER),
			   cancelling = EXECUTES(combine_masks, OP_INTEGER, TRAIT_IDIOM),
			   test = EXECUTES(test_masks, OP_COMPARE);

const struct rule mask_rules[] = {
	BWDQ(RULE, KMOV, move, COPY),
	BWDQ(RULE, KNOT, logic, NOT),
	BWDQ(RULE, KAND, logic, AND),
	BWDQ(RULE, KANDN, cancelling, AND_NOT),
	BWDQ(RULE, KOR, logic, OR),
	BWDQ(RULE, KXOR, cancelling, XOR),
	BWDQ(RULE, KXNOR, cancelling, XOR_NOT),
	BWDQ(RULE, KADD, logic, ADD),
	BWDQ(RULE, KSHIFTL, logic, LEFT),
	BWDQ(RULE, KSHIFTR, logic, RIGHT),
	RULE(KUNPCKBW, logic, JOIN, 2),
	RULE(KUNPCKWD, logic, JOIN, 4),
	RULE(KUNPCKDQ, logic, JOIN, 8),
	BWDQ(RULE, KORTEST, test, OR),
	BWDQ(RULE, KTEST, test, AND),
	DQ(RULE, VP2INTERSECT, pair, ZYDIS_OPERAND_ACTION_READ),
	{ 0 },
};
