/* Arithmetic, logic and bit fields on general registers. */
#include "collector/probe/aarch64/rules.h"

#define CRC32_POLYNOMIAL 0xedb88320

static struct value second_source(const struct cpu *cpu, const struct op *op)
{
	return value_modified(cpu_read(cpu, op, op->b), op->modifier, op->to.lane);
}

/* Zero-extended, or sign-extended with SIGNED. */
static struct value extended(const struct cpu *cpu, const struct op *op, struct operand operand)
{
	struct value value = cpu_read(cpu, op, operand);

	return op_has(op, SIGNED) ? value_signed(value, operand.lane) : value;
}

/* Sets `flags` too, if it is not NULL. */
static struct value sum_of(const struct cpu *cpu, const struct op *op, struct value carry,
			   struct flags *flags)
{
	unsigned size = op->to.lane, top = 8 * size - 1;
	struct value a = cpu_read(cpu, op, op->a), given = second_source(cpu, op);
	struct value b = op_has(op, NEGATES) ? value_not(given) : given;
	struct value sum = value_masked(value_add(value_add(a, b), carry), size_mask(size));

	if (!flags)
		return sum;

	uint64_t carries = (a.bits & b.bits) | ((a.bits | b.bits) & ~sum.bits);
	uint64_t overflows = (a.bits ^ sum.bits) & (b.bits ^ sum.bits);
	bool is_difference = op_has(op, NEGATES) && value_ones(carry);

	*flags = (struct flags){
		.negative = value_bit(sum, top),
		.zero = value_is_zero(is_difference ? value_xor(a, given) : sum),
		.carry = value_bit(value_unless(sum.unknown, carries), top),
		.overflow = value_bit(value_unless(sum.unknown, overflows), top),
	};
	return sum;
}

static void add(struct cpu *cpu, const struct op *op)
{
	struct value carry =
		op_has(op, READS_FLAGS) ? cpu->flags.carry : value_known(op_has(op, NEGATES));
	struct flags flags;

	if (op->sets_flags) {
		cpu_write(cpu, op->to, sum_of(cpu, op, carry, &flags));
		cpu_set_flags(cpu, flags);
	} else {
		cpu_write(cpu, op->to, sum_of(cpu, op, carry, NULL));
	}
}

static void compare_if(struct cpu *cpu, const struct op *op)
{
	struct flags flags;

	sum_of(cpu, op, value_known(op_has(op, NEGATES)), &flags);
	cpu_set_flags_if(cpu, op, flags);
}

/* The flags for a false condition are written as a further immediate. */
static void prepare_compare_if(struct op *op)
{
	op->immediate = op_field(op, 16, 5);
	op->sets_flags = true;
}

static void prepare_add(struct op *op)
{
	op->sets_flags = op_field(op, 29, 1);
}

enum {
	OR,
	AND,
	XOR,
};

static void logic(struct cpu *cpu, const struct op *op)
{
	struct value a = cpu_read(cpu, op, op->a), b = second_source(cpu, op);

	if (op_has(op, NEGATES))
		b = value_not(b);

	struct value result = op->rule->variant == AND	? value_and(a, b)
			      : op->rule->variant == OR ? value_or(a, b)
							: value_xor(a, b);

	cpu_write(cpu, op->to, result);
	if (op->sets_flags)
		cpu_set_flags(cpu,
			      (struct flags){ .negative = value_bit(result, 8 * op->a.lane - 1),
					      .zero = value_is_zero(result) });
}

static void move_keeping(struct cpu *cpu, const struct op *op)
{
	struct value value = cpu_read(cpu, op, op->to);

	value_merge(&value, value_known(op->immediate), 0xffffULL << 16 * op_field(op, 21, 2));
	cpu_write(cpu, op->to, value);
}

static void shift(struct cpu *cpu, const struct op *op)
{
	unsigned size = op->to.lane;
	struct value amount = value_masked(cpu_read(cpu, op, op->b), 8 * size - 1);
	struct value result =
		value_shifted(cpu_read(cpu, op, op->a), op->rule->variant, amount.bits, size);

	cpu_write(cpu, op->to, amount.unknown ? VALUE_UNKNOWN : result);
}

/* Every alias has the same two fields: a rotation to the right, and the source's highest bit. */
static void move_field(struct cpu *cpu, const struct op *op)
{
	unsigned rotation = op_field(op, 16, 6), highest = op_field(op, 10, 6);
	unsigned from = highest >= rotation ? rotation : 0;
	unsigned to = highest >= rotation ? 0 : 8 * op->to.lane - rotation;
	unsigned width = highest + 1 - from;
	struct value top_aligned = value_left(cpu_read(cpu, op, op->a), 63 - highest);
	struct value field = op_has(op, SIGNED) ? value_right_signed(top_aligned, 64 - width, 8)
						: value_right(top_aligned, 64 - width);
	struct value result = value_left(field, to);

	if (op_has(op, READS_RESULT))
		value_merge(&result, cpu_read(cpu, op, op->to), ~(low_bits(width) << to));
	cpu_write(cpu, op->to, result);
}

/* The alias bfc leaves out its source, the zero register. */
static void prepare_insertion(struct op *op)
{
	op->a = general_operand(op_field(op, 5, 5), op->to.lane);
}

static void extract(struct cpu *cpu, const struct op *op)
{
	cpu_write(cpu, op->to,
		  value_or(value_left(cpu_read(cpu, op, op->a), 8 * op->to.lane - op->immediate),
			   value_right(cpu_read(cpu, op, op->b), op->immediate)));
}

static void choose(struct cpu *cpu, const struct op *op)
{
	struct value other = cpu_read(cpu, op, op->b);

	if (!operand_is_vector(op->to)) {
		other = op_field(op, 30, 1) ? value_not(other) : other;
		other = value_add(other, value_known(op_field(op, 10, 1)));
	}
	cpu_write(cpu, op->to,
		  value_select(cpu_condition(cpu, op_field(op, 12, 4)), cpu_read(cpu, op, op->a),
			       other));
}

/* The aliases leave out sources. */
static void prepare_choice(struct op *op)
{
	op->a = general_operand(op_field(op, 5, 5), op->to.lane);
	op->b = general_operand(op_field(op, 16, 5), op->to.lane);
	op->n_operands = 3;
}

static void multiply(struct cpu *cpu, const struct op *op)
{
	struct value a = extended(cpu, op, op->a), b = extended(cpu, op, op->b);
	struct value product = value_carried(a.unknown | b.unknown, a.bits * b.bits);
	struct value c = cpu_read(cpu, op, op->c);

	cpu_write(cpu, op->to,
		  op_has(op, NEGATES) ? value_subtract(c, product) : value_add(c, product));
}

static void multiply_high(struct cpu *cpu, const struct op *op)
{
	struct value a = cpu_read(cpu, op, op->a), b = cpu_read(cpu, op, op->b);
	__uint128_t product = op_has(op, SIGNED)
				      ? (__uint128_t)((__int128_t)(int64_t)a.bits * (int64_t)b.bits)
				      : (__uint128_t)a.bits * b.bits;

	cpu_write(cpu, op->to, value_unless(a.unknown | b.unknown, product >> 64));
}

/* Nothing traps: division by zero gives zero, and the one overflow wraps. */
static void divide(struct cpu *cpu, const struct op *op)
{
	struct value a = extended(cpu, op, op->a), b = extended(cpu, op, op->b);
	uint64_t quotient = 0;

	if (op_has(op, SIGNED) && b.bits == UINT64_MAX)
		quotient = -a.bits;
	else if (b.bits)
		quotient = op_has(op, SIGNED) ? (uint64_t)((int64_t)a.bits / (int64_t)b.bits)
					      : a.bits / b.bits;
	cpu->processor.step->value = b.unknown ? 0 : b.bits;
	cpu_write(cpu, op->to, value_unless(a.unknown | b.unknown, quotient));
}

static void checksum(struct cpu *cpu, const struct op *op)
{
	uint32_t polynomial = op_field(op, 12, 1) ? CRC32C_POLYNOMIAL : CRC32_POLYNOMIAL;

	cpu_write(cpu, op->to,
		  value_crc(cpu_read(cpu, op, op->a), cpu_read(cpu, op, op->b),
			    1 << op_field(op, 10, 2), polynomial));
}

#define ADDS(list, ...) RULE(list, add, __VA_ARGS__, .prepare = prepare_add)

const struct rule integer_rules[] = {
	ADDS("add", OP_INTEGER),
	ADDS("sub", OP_INTEGER, NEGATES),
	ADDS("adc", OP_INTEGER, READS_FLAGS),
	ADDS("sbc", OP_INTEGER, READS_FLAGS | NEGATES),
	ADDS("neg negs", OP_INTEGER, FROM_ZERO | NEGATES),
	ADDS("ngc ngcs", OP_INTEGER, FROM_ZERO | READS_FLAGS | NEGATES),
	ADDS("cmn", OP_COMPARE, NO_RESULT),
	ADDS("cmp", OP_COMPARE, NO_RESULT | NEGATES),
	RULE("ccmn", compare_if, OP_COMPARE, NO_RESULT | READS_FLAGS,
	     .prepare = prepare_compare_if),
	RULE("ccmp", compare_if, OP_COMPARE, NO_RESULT | READS_FLAGS | NEGATES,
	     .prepare = prepare_compare_if),
	RULE("and", logic, OP_INTEGER, 0, AND),
	RULE("bic", logic, OP_INTEGER, NEGATES, AND),
	RULE("tst", logic, OP_COMPARE, NO_RESULT, AND),
	RULE("orr", logic, OP_INTEGER, 0, OR),
	RULE("orn", logic, OP_INTEGER, NEGATES, OR),
	RULE("eor", logic, OP_INTEGER, 0, XOR),
	RULE("eon", logic, OP_INTEGER, NEGATES, XOR),
	RULE("mvn", logic, OP_INTEGER, FROM_ZERO | NEGATES, OR),
	RULE("mov movz adr adrp", logic, OP_MOVE, FROM_ZERO, OR),
	RULE("movn", logic, OP_MOVE, FROM_ZERO | NEGATES, OR),
	RULE("movk", move_keeping, OP_MOVE, READS_RESULT),
	RULE("lsl", shift, OP_INTEGER, 0, SHIFT_LEFT),
	RULE("lsr", shift, OP_INTEGER, 0, SHIFT_RIGHT),
	RULE("asr", shift, OP_INTEGER, 0, SHIFT_RIGHT_SIGNED),
	RULE("ror", shift, OP_INTEGER, 0, SHIFT_ROTATE),
	RULE("ubfx ubfiz", move_field, OP_INTEGER),
	RULE("uxtb uxth", move_field, OP_MOVE),
	RULE("sbfx sbfiz", move_field, OP_INTEGER, SIGNED),
	RULE("sxtb sxth sxtw", move_field, OP_MOVE, SIGNED),
	RULE("bfi bfxil", move_field, OP_INTEGER, READS_RESULT, .prepare = prepare_insertion),
	RULE("extr", extract, OP_INTEGER),
	RULE("csel csinc csinv csneg cset csetm cinc cinv cneg", choose, OP_SELECT, READS_FLAGS,
	     .prepare = prepare_choice),
	RULE("fcsel", choose, OP_SELECT, READS_FLAGS),
	RULE("mul madd umull umaddl", multiply, OP_MULTIPLY),
	RULE("mneg msub umnegl umsubl", multiply, OP_MULTIPLY, NEGATES),
	RULE("smull smaddl", multiply, OP_MULTIPLY, SIGNED),
	RULE("smnegl smsubl", multiply, OP_MULTIPLY, SIGNED | NEGATES),
	RULE("umulh", multiply_high, OP_MULTIPLY),
	RULE("smulh", multiply_high, OP_MULTIPLY, SIGNED),
	RULE("udiv", divide, OP_DIVIDE),
	RULE("sdiv", divide, OP_DIVIDE, SIGNED),
	RULE("crc32b crc32h crc32w crc32x crc32cb crc32ch crc32cw crc32cx", checksum, OP_CRYPTO),
	{ 0 },
};
