/* Moves, arithmetic, logic and atomics on general registers. */
#include "collector/probe/x86_64/rules.h"

#define CANARY_OFFSET 0x28

static void move_value(struct cpu *cpu, const struct op *op)
{
	cpu_write(cpu, op, op->to, cpu_read(cpu, op, op->b));
}

static void move_signed(struct cpu *cpu, const struct op *op)
{
	cpu_write(cpu, op, op->to, value_signed(cpu_read(cpu, op, op->b), op->b.size));
}

static void move_swapped(struct cpu *cpu, const struct op *op)
{
	struct value value = cpu_read(cpu, op, op->b);

	value = (struct value){ __builtin_bswap64(value.bits), __builtin_bswap64(value.unknown) };
	cpu_write(cpu, op, op->to, value_right(value, 64 - 8 * op->lane));
}

static void load_address(struct cpu *cpu, const struct op *op)
{
	cpu_write(cpu, op, op->to, cpu_address(cpu, op));
}

static void widen_accumulator(struct cpu *cpu, const struct op *op)
{
	cpu_set(cpu, RAX, op->lane, value_signed(cpu->registers[RAX], op->lane / 2));
}

static void spread_sign(struct cpu *cpu, const struct op *op)
{
	cpu_set(cpu, RDX, op->lane, value_right_signed(cpu->registers[RAX], 63, op->lane));
}

/* a + b + carry, or with `minus` a - b - carry. Sets the flags in `which`. */
static inline __attribute__((always_inline)) struct value
add_with_flags(struct cpu *cpu, struct value a, struct value b, struct value carry, bool minus,
	       unsigned size, unsigned which)
{
	uint64_t mask = size_mask(size), doubt = (a.unknown | b.unknown | carry.unknown) & mask;
	uint64_t addend = minus ? ~b.bits : b.bits;
	uint64_t bits = a.bits + addend + (carry.bits ^ minus);
	uint64_t carries = (a.bits & addend) | ((a.bits | addend) & ~bits);
	uint64_t overflows = (a.bits ^ bits) & (addend ^ bits);
	struct value sum = value_masked(value_carried(doubt, bits), mask);
	struct value flags = result_flags(sum, size);
	unsigned top = 8 * size - 1;

	flags.bits |= ((carries >> top & 1) ^ minus) << CF | (overflows >> top & 1) << OF;
	if (doubt)
		flags.unknown |= FLAG(CF) | FLAG(OF);
	cpu_note_result(cpu, doubt);
	cpu_set_flags(cpu, which, flags);
	return sum;
}

struct value cpu_subtract(struct cpu *cpu, struct value a, struct value b, unsigned size)
{
	return add_with_flags(cpu, a, b, value_known(0), true, size, STATUS_FLAGS);
}

static void add_values(struct cpu *cpu, const struct op *op)
{
	struct value a = cpu_read(cpu, op, op->a), b = cpu_read(cpu, op, op->b);

	cpu_write(cpu, op, op->to,
		  add_with_flags(cpu, a, b, value_known(0), false, op->lane, STATUS_FLAGS));
}

/* The stack protector's check passes in any program that is still running, and is often laid out
 * so that the guess for an unknown branch would fail it. */
static inline bool checks_unknown_canary(const struct cpu *cpu, const struct op *op)
{
	return op->segment == FS_BASE && op->displacement == CANARY_OFFSET &&
	       op->base == ALWAYS_ZERO && op->b.kind == OPERAND_MEMORY &&
	       cpu->registers[FS_BASE].unknown;
}

static void subtract_values(struct cpu *cpu, const struct op *op)
{
	struct value a = cpu_read(cpu, op, op->a), b = cpu_read(cpu, op, op->b);

	if (checks_unknown_canary(cpu, op))
		a = b = value_known(0);

	struct value difference =
		add_with_flags(cpu, a, b, value_known(0), true, op->lane, STATUS_FLAGS);

	if (!(op->family->traits & TRAIT_FLAGS_ONLY))
		cpu_write(cpu, op, op->to, difference);
}

enum {
	PLUS,
	MINUS
};

static void add_carry(struct cpu *cpu, const struct op *op)
{
	struct value a = cpu_read(cpu, op, op->a), b = cpu_read(cpu, op, op->b);

	cpu_write(cpu, op, op->to,
		  add_with_flags(cpu, a, b, value_bit(cpu->flags, CF), op->variant == MINUS,
				 op->lane, STATUS_FLAGS));
}

/* adcx and adox: the variant is the one flag that carries. */
static void add_in_chain(struct cpu *cpu, const struct op *op)
{
	struct value a = cpu_read(cpu, op, op->a), b = cpu_read(cpu, op, op->b);
	struct value before = cpu->flags;
	struct value sum = add_with_flags(cpu, a, b, value_bit(before, op->variant), false,
					  op->lane, FLAG(CF));
	struct value carry = value_bit(cpu->flags, CF);

	cpu->flags = before;
	cpu_set_flags(cpu, FLAG(op->variant), as_flag(carry, op->variant));
	cpu_write(cpu, op, op->to, sum);
}

static void add_one(struct cpu *cpu, const struct op *op)
{
	cpu_write(cpu, op, op->to,
		  add_with_flags(cpu, cpu_read(cpu, op, op->b), value_known(1), value_known(0),
				 op->variant == MINUS, op->lane, STATUS_FLAGS & ~FLAG(CF)));
}

static void negate_value(struct cpu *cpu, const struct op *op)
{
	cpu_write(cpu, op, op->to,
		  cpu_subtract(cpu, value_known(0), cpu_read(cpu, op, op->b), op->lane));
}

static void invert_value(struct cpu *cpu, const struct op *op)
{
	cpu_write(cpu, op, op->to, value_not(cpu_read(cpu, op, op->b)));
}

enum {
	AND,
	OR,
	XOR,
	AND_NOT
};

static void combine_bits(struct cpu *cpu, const struct op *op)
{
	struct value a = cpu_read(cpu, op, op->a), b = cpu_read(cpu, op, op->b);
	struct value result;

	if (op->variant == XOR)
		result = checks_unknown_canary(cpu, op) ? value_known(0) : value_xor(a, b);
	else if (op->variant == OR)
		result = value_or(a, b);
	else
		result = value_and(op->variant == AND ? a : value_not(a), b);
	result = value_masked(result, size_mask(op->lane));

	struct value flags = result_flags(result, op->lane);

	if (op->variant == AND_NOT)
		flags.unknown |= FLAG(PF);
	cpu_set_flags(cpu, STATUS_FLAGS, flags);
	if (op->family->traits & TRAIT_FLAGS_ONLY)
		cpu_note_result(cpu, result.unknown);
	else
		cpu_write(cpu, op, op->to, result);
}

enum {
	UNSIGNED,
	SIGNED
};

static unsigned __int128 widen(uint64_t bits, unsigned size, bool is_signed)
{
	return is_signed ? (unsigned __int128)sign_extend(bits, size) : bits & size_mask(size);
}

/* The halves of a double-size result go to rdx and rax, or for bytes to ah and al. */
static void set_pair(struct cpu *cpu, unsigned size, struct value high, struct value low)
{
	cpu_note_result(cpu, low.unknown);
	cpu_set(cpu, RAX, size, low);
	if (size == 1)
		value_merge(&cpu->registers[RAX], value_left(high, 8), 0xff00);
	else
		cpu_set(cpu, RDX, size, high);
}

static void multiply_values(struct cpu *cpu, const struct op *op)
{
	bool into_pair = op->one_operand;
	unsigned size = op->lane;
	struct value a = into_pair ? cpu_get(cpu, RAX, size) : cpu_read(cpu, op, op->a);
	struct value b = cpu_read(cpu, op, op->b);
	uint64_t doubt = a.unknown | b.unknown;
	unsigned __int128 product =
		widen(a.bits, size, op->variant) * widen(b.bits, size, op->variant);
	bool overflow = product != widen(product, size, op->variant);
	struct value flags = value_unless(doubt, overflow ? FLAG(CF) | FLAG(OF) : 0);

	flags.unknown |= STATUS_FLAGS & ~(FLAG(CF) | FLAG(OF));
	cpu_set_flags(cpu, STATUS_FLAGS, flags);
	if (into_pair)
		set_pair(cpu, size, value_unless(doubt, product >> 8 * size),
			 value_carried(doubt, product));
	else
		cpu_write(cpu, op, op->to, value_carried(doubt, product));
}

static void multiply_flagless(struct cpu *cpu, const struct op *op)
{
	struct value a = cpu_get(cpu, RDX, op->lane), b = cpu_read(cpu, op, op->b);
	unsigned __int128 product = (unsigned __int128)a.bits * b.bits;

	cpu_write(cpu, op, op->a, value_carried(a.unknown | b.unknown, product));
	cpu_write(cpu, op, op->to, value_unless(a.unknown | b.unknown, product >> 8 * op->lane));
}

/* Works on magnitudes, so that no operands can trap the host. */
static void divide_pair(struct cpu *cpu, const struct op *op)
{
	unsigned size = op->lane;
	struct value divisor = cpu_read(cpu, op, op->b), low = cpu_get(cpu, RAX, size);
	struct value high =
		size == 1 ? value_right(cpu_get(cpu, RAX, 2), 8) : cpu_get(cpu, RDX, size);
	unsigned __int128 above = widen(high.bits, size, op->variant) << 8 * size | low.bits;
	unsigned __int128 below = widen(divisor.bits, size, op->variant);
	bool negative_above = op->variant && above >> 127, negative_below = below >> 127;

	cpu->flags.unknown |= STATUS_FLAGS;
	cpu->processor.step->value = divisor.unknown ? 0 : (uint64_t)below;
	if (divisor.unknown || low.unknown || high.unknown) {
		set_pair(cpu, size, VALUE_UNKNOWN, VALUE_UNKNOWN);
		return;
	}
	above = negative_above ? -above : above;
	below = negative_below ? -below : below;

	unsigned __int128 quotient = below ? above / below : 0, rest = above - quotient * below;

	if (negative_above != negative_below)
		quotient = -quotient;
	if (!below || quotient != widen(quotient, size, op->variant))
		processor_stop(&cpu->processor, BURST_FAULT);
	else
		set_pair(cpu, size, value_known(negative_above ? -rest : rest),
			 value_known(quotient));
}

/* Memory is written first, since the register may be part of its address. */
static void write_both(struct cpu *cpu, const struct op *op, struct value a, struct value b)
{
	if (op->a.kind == OPERAND_MEMORY)
		cpu_write(cpu, op, op->a, a);
	cpu_write(cpu, op, op->b, b);
	if (op->a.kind != OPERAND_MEMORY)
		cpu_write(cpu, op, op->a, a);
}

static void exchange_values(struct cpu *cpu, const struct op *op)
{
	struct value a = cpu_read(cpu, op, op->a), b = cpu_read(cpu, op, op->b);

	write_both(cpu, op, b, a);
}

static void exchange_and_add(struct cpu *cpu, const struct op *op)
{
	struct value a = cpu_read(cpu, op, op->a), b = cpu_read(cpu, op, op->b);

	write_both(cpu, op,
		   add_with_flags(cpu, a, b, value_known(0), false, op->lane, STATUS_FLAGS), a);
}

/* A register that is not written keeps its upper half too. */
static void set_if(struct cpu *cpu, struct value condition, unsigned number, unsigned size,
		   struct value value)
{
	struct value untouched = cpu->registers[number];

	cpu_set(cpu, number, size, value);
	cpu->registers[number] = value_select(condition, cpu->registers[number], untouched);
}

static void compare_and_exchange(struct cpu *cpu, const struct op *op)
{
	struct value found = cpu_read(cpu, op, op->a), wanted = cpu_read(cpu, op, op->b);
	struct value equal = value_is_zero(cpu_subtract(cpu, cpu->registers[RAX], found, op->lane));

	if (op->to.kind == OPERAND_REGISTER)
		set_if(cpu, equal, op->to.number, op->lane, wanted);
	else
		cpu_write(cpu, op, op->to, value_select(equal, wanted, found));
	set_if(cpu, value_is_zero(equal), RAX, op->lane, found);
}

enum {
	CLEAR_CARRY,
	SET_CARRY,
	FLIP_CARRY,
	CLEAR_DIRECTION,
	SET_DIRECTION,
	FROM_AH,
	TO_AH
};

static void change_flags(struct cpu *cpu, const struct op *op)
{
	const unsigned in_low_byte = STATUS_FLAGS & 0xff;

	switch (op->variant) {
	case CLEAR_CARRY:
	case SET_CARRY:
		cpu_set_flags(cpu, FLAG(CF), as_flag(value_known(op->variant == SET_CARRY), CF));
		break;
	case FLIP_CARRY:
		cpu->flags.bits ^= FLAG(CF);
		break;
	case CLEAR_DIRECTION:
	case SET_DIRECTION:
		cpu_set_flags(cpu, FLAG(DF),
			      as_flag(value_known(op->variant == SET_DIRECTION), DF));
		break;
	case FROM_AH:
		cpu_set_flags(cpu, in_low_byte, value_right(cpu->registers[RAX], 8));
		break;
	default:
		value_merge(
			&cpu->registers[RAX],
			value_left(value_or(value_masked(cpu->flags, in_low_byte), value_known(2)),
				   8),
			0xff00);
	}
}

static const struct family move = EXECUTES(move_value, OP_MOVE),
			   stream = EXECUTES(move_value, OP_MOVE, TRAIT_STREAMING),
			   extend = EXECUTES(move_signed, OP_MOVE),
			   swap = EXECUTES(move_swapped, OP_INTEGER),
			   lea = EXECUTES(load_address, OP_INTEGER, TRAIT_NO_ACCESS),
			   accumulator = EXECUTES(widen_accumulator, OP_MOVE),
			   sign = EXECUTES(spread_sign, OP_INTEGER),
			   add = EXECUTES(add_values, OP_INTEGER),
			   subtract = EXECUTES(subtract_values, OP_INTEGER, TRAIT_IDIOM),
			   compare = EXECUTES(subtract_values, OP_COMPARE, TRAIT_FLAGS_ONLY),
			   with_carry = EXECUTES(add_carry, OP_INTEGER),
			   with_borrow = EXECUTES(add_carry, OP_INTEGER, TRAIT_IDIOM),
			   chain = EXECUTES(add_in_chain, OP_INTEGER),
			   by_one = EXECUTES(add_one, OP_INTEGER),
			   negate = EXECUTES(negate_value, OP_INTEGER),
			   invert = EXECUTES(invert_value, OP_INTEGER),
			   logic = EXECUTES(combine_bits, OP_INTEGER),
			   cancelling_logic = EXECUTES(combine_bits, OP_INTEGER, TRAIT_IDIOM),
			   test = EXECUTES(combine_bits, OP_COMPARE, TRAIT_FLAGS_ONLY),
			   multiply = EXECUTES(multiply_values, OP_MULTIPLY),
			   flagless = EXECUTES(multiply_flagless, OP_MULTIPLY),
			   divide = EXECUTES(divide_pair, OP_DIVIDE),
			   exchange = EXECUTES(exchange_values, OP_MOVE),
			   fetch_add = EXECUTES(exchange_and_add, OP_INTEGER),
			   compare_exchange = EXECUTES(compare_and_exchange, OP_INTEGER),
			   wide_exchange = EXECUTES(execute_unknown, OP_INTEGER),
			   flag = EXECUTES(change_flags, OP_INTEGER);

const struct rule integer_rules[] = {
	RULE(MOV, move),
	RULE(MOVZX, move),
	RULE(MOVNTI, stream),
	RULE(MOVSX, extend),
	RULE(MOVSXD, extend),
	RULE(BSWAP, swap),
	RULE(MOVBE, swap),
	RULE(LEA, lea),
	RULE(CBW, accumulator),
	RULE(CWDE, accumulator),
	RULE(CDQE, accumulator),
	RULE(CWD, sign),
	RULE(CDQ, sign),
	RULE(CQO, sign),
	RULE(ADD, add),
	RULE(SUB, subtract),
	RULE(CMP, compare),
	RULE(ADC, with_carry, PLUS),
	RULE(SBB, with_borrow, MINUS),
	RULE(ADCX, chain, CF),
	RULE(ADOX, chain, OF),
	RULE(INC, by_one, PLUS),
	RULE(DEC, by_one, MINUS),
	RULE(NEG, negate),
	RULE(NOT, invert),
	RULE(AND, logic, AND),
	RULE(OR, logic, OR),
	RULE(XOR, cancelling_logic, XOR),
	RULE(ANDN, cancelling_logic, AND_NOT),
	RULE(TEST, test, AND),
	RULE(MUL, multiply, UNSIGNED),
	RULE(IMUL, multiply, SIGNED),
	RULE(MULX, flagless),
	RULE(DIV, divide, UNSIGNED),
	RULE(IDIV, divide, SIGNED),
	RULE(XCHG, exchange),
	RULE(XADD, fetch_add),
	RULE(CMPXCHG, compare_exchange),
	RULE(CMPXCHG8B, wide_exchange),
	RULE(CMPXCHG16B, wide_exchange),
	RULE(CLC, flag, CLEAR_CARRY),
	RULE(STC, flag, SET_CARRY),
	RULE(CMC, flag, FLIP_CARRY),
	RULE(CLD, flag, CLEAR_DIRECTION),
	RULE(STD, flag, SET_DIRECTION),
	RULE(SAHF, flag, FROM_AH),
	RULE(LAHF, flag, TO_AH),
	{ 0 },
};
