/* Shifts, rotations, bit tests, bit counts and BMI on general registers. */
#include "collector/probe/x86_64/rules.h"

enum {
	LEFT,
	RIGHT,
	RIGHT_SIGNED,
	ROTATE_LEFT,
	ROTATE_RIGHT
};

static inline struct value read_count(struct cpu *cpu, const struct op *op)
{
	return value_masked(cpu_read(cpu, op, op->b), op->lane == 8 ? 63 : 31);
}

static inline struct value shifted(const struct op *op, struct value value, struct value count)
{
	if (count.unknown)
		return value_masked(VALUE_UNKNOWN, size_mask(op->lane));
	switch (op->variant) {
	case LEFT:
		return value_masked(value_left(value, count.bits), size_mask(op->lane));
	case RIGHT:
		return value_right(value, count.bits);
	case RIGHT_SIGNED:
		return value_masked(value_right_signed(value, count.bits, op->lane),
				    size_mask(op->lane));
	default:
		return value_rotate_left(
			value, op->variant == ROTATE_LEFT ? count.bits : -count.bits, op->lane);
	}
}

/* OF is defined only for a count of 1, and nothing relies on it: it is unknown. */
static inline void set_shift_flags(struct cpu *cpu, const struct op *op, struct value before,
				   struct value count, struct value result)
{
	bool rotates = op->variant >= ROTATE_LEFT;
	unsigned which = rotates ? FLAG(CF) | FLAG(OF) : STATUS_FLAGS, bits = 8 * op->lane;
	struct value carry = { 0, 1 };

	if (count.unknown) {
		cpu->flags.unknown |= which;
		return;
	}
	if (!count.bits)
		return;
	if (rotates)
		carry = value_bit(result, op->variant == ROTATE_LEFT ? 0 : bits - 1);
	else if (count.bits < bits)
		carry = value_bit(before, op->variant == LEFT ? bits - count.bits : count.bits - 1);

	struct value flags = value_xor(result_flags(result, op->lane), as_flag(carry, CF));

	flags.unknown |= FLAG(OF);
	cpu_set_flags(cpu, which, flags);
}

static void shift_value(struct cpu *cpu, const struct op *op)
{
	struct value before = cpu_read(cpu, op, op->a), count = read_count(cpu, op);
	struct value result = shifted(op, before, count);

	if (op->written_flags)
		set_shift_flags(cpu, op, before, count, result);
	cpu_write(cpu, op, op->to, result);
}

static void shift_double(struct cpu *cpu, const struct op *op)
{
	struct value before = cpu_read(cpu, op, op->to), filler = cpu_read(cpu, op, op->a);
	struct value count = read_count(cpu, op);
	uint64_t rest = 8 * op->lane - count.bits;

	count.unknown |= count.bits > 8u * op->lane;
	filler = op->variant == LEFT ? value_right(filler, rest) : value_left(filler, rest);

	struct value result =
		value_masked(value_xor(shifted(op, before, count), filler), size_mask(op->lane));

	set_shift_flags(cpu, op, before, count, result);
	cpu_write(cpu, op, op->to, result);
}

enum {
	KEEP,
	SET,
	RESET,
	FLIP
};

static void test_bit(struct cpu *cpu, const struct op *op)
{
	unsigned size = op->lane;
	struct value number = value_signed(cpu_read(cpu, op, op->b), size);
	struct value address = cpu_address(cpu, op);
	bool in_memory = op->to.kind == OPERAND_MEMORY;

	/* A register can name a bit outside the operand. */
	if (!op->has_immediate)
		address = value_unless(address.unknown | number.unknown,
				       address.bits +
					       (((int64_t)number.bits >> 3) & -(uint64_t)size));
	number = value_masked(number, 8 * size - 1);

	struct value word = in_memory ? processor_load(&cpu->processor, address, size)
				      : cpu_read(cpu, op, op->to);
	struct value bit = value_unless(number.unknown, 1ULL << number.bits);
	struct value flags = value_unless(number.unknown | (word.unknown & bit.bits),
					  word.bits & bit.bits ? FLAG(CF) : 0);

	cpu_note_result(cpu, flags.unknown);
	flags.unknown |= STATUS_FLAGS & ~FLAG(CF);
	cpu_set_flags(cpu, STATUS_FLAGS & ~FLAG(ZF), flags);
	if (op->variant == KEEP)
		return;
	word = op->variant == SET     ? value_or(word, bit)
	       : op->variant == RESET ? value_and(word, value_not(bit))
				      : value_xor(word, bit);
	if (in_memory)
		processor_store(&cpu->processor, address, word, size);
	else
		cpu_write(cpu, op, op->to, word);
}

/* Both are known as long as no unknown bit comes before the first one. */
static struct value trailing_zeros(struct value value, unsigned size)
{
	uint64_t ones = value_ones(value);
	unsigned count = ones ? (unsigned)__builtin_ctzll(ones) : 8 * size;

	return (struct value){ count, value.unknown & low_bits(count) ? 0x7f : 0 };
}

static struct value leading_zeros(struct value value, unsigned size)
{
	uint64_t ones = value_ones(value);
	unsigned used = ones ? 64 - __builtin_clzll(ones) : 0;

	return (struct value){ 8 * size - used, value.unknown & ~low_bits(used) ? 0x7f : 0 };
}

enum {
	TRAILING,
	LEADING,
	POPULATION
};

static void count_bits(struct cpu *cpu, const struct op *op)
{
	struct value value = cpu_read(cpu, op, op->b), count;

	if (op->variant == POPULATION) {
		count = (struct value){ __builtin_popcountll(value.bits),
					value.unknown ? 0x7f : 0 };
		cpu_set_zero_and_carry(cpu, value_is_zero(value), value_known(0));
	} else {
		count = op->variant == TRAILING ? trailing_zeros(value, op->lane)
						: leading_zeros(value, op->lane);
		cpu_set_zero_and_carry(cpu, value_is_zero(count), value_is_zero(value));
		cpu->flags.unknown |= STATUS_FLAGS & ~(FLAG(ZF) | FLAG(CF));
	}
	cpu_write(cpu, op, op->to, count);
}

/* With no bit to find, the destination keeps its value. */
static void scan_bits(struct cpu *cpu, const struct op *op)
{
	struct value value = cpu_read(cpu, op, op->b), none = value_is_zero(value);
	struct value place = op->variant == TRAILING
				     ? trailing_zeros(value, op->lane)
				     : value_xor(leading_zeros(value, 8), value_known(63));

	cpu_set_zero_and_carry(cpu, none, value_known(0));
	cpu->flags.unknown |= STATUS_FLAGS & ~FLAG(ZF);
	if (!value_ones(none))
		cpu_write(cpu, op, op->to, none.unknown ? VALUE_UNKNOWN : place);
	if (none.unknown && op->lane == 4)
		cpu->registers[op->to.number] = VALUE_UNKNOWN;
}

static void write_with_flags(struct cpu *cpu, const struct op *op, struct value result,
			     struct value carry)
{
	result = value_masked(result, size_mask(op->lane));

	struct value flags = value_xor(result_flags(result, op->lane), as_flag(carry, CF));

	flags.unknown |= FLAG(PF);
	cpu_set_flags(cpu, STATUS_FLAGS, flags);
	cpu_write(cpu, op, op->to, result);
}

enum {
	ISOLATE,
	MASK_UP_TO,
	REMOVE
};

static void lowest_bit(struct cpu *cpu, const struct op *op)
{
	struct value value = cpu_read(cpu, op, op->b), zero = value_is_zero(value);
	struct value less = value_unless(trailing_zeros(value, op->lane).unknown, value.bits - 1);
	struct value up_to = { value.bits ^ less.bits, less.unknown };

	if (op->variant == ISOLATE)
		write_with_flags(cpu, op, value_and(value, up_to), value_is_zero(zero));
	else if (op->variant == MASK_UP_TO)
		write_with_flags(cpu, op, up_to, zero);
	else
		write_with_flags(cpu, op, value_and(value, value_not(up_to)), zero);
}

static void zero_high_bits(struct cpu *cpu, const struct op *op)
{
	struct value value = cpu_read(cpu, op, op->a);
	struct value from = value_masked(cpu_read(cpu, op, op->b), 0xff);

	write_with_flags(cpu, op, value_and(value, value_unless(from.unknown, low_bits(from.bits))),
			 (struct value){ from.bits >= 8u * op->lane, from.unknown != 0 });
}

static void extract_field(struct cpu *cpu, const struct op *op)
{
	struct value value = cpu_read(cpu, op, op->a);
	struct value field = value_masked(cpu_read(cpu, op, op->b), 0xffff);

	value = value_masked(value_right(value, field.bits & 0xff), low_bits(field.bits >> 8));
	write_with_flags(cpu, op, field.unknown ? VALUE_UNKNOWN : value, value_known(0));
	cpu->flags.unknown |= FLAG(SF);
}

enum {
	DEPOSIT,
	EXTRACT
};

static void move_masked_bits(struct cpu *cpu, const struct op *op)
{
	struct value value = cpu_read(cpu, op, op->a), mask = cpu_read(cpu, op, op->b);
	struct value result = value_known(0);
	bool deposits = op->variant == DEPOSIT;
	unsigned packed = 0;

	for (uint64_t rest = mask.bits; rest; rest &= rest - 1, packed++) {
		unsigned spread = __builtin_ctzll(rest);

		result = value_xor(result, value_left(value_bit(value, deposits ? packed : spread),
						      deposits ? spread : packed));
	}
	cpu_write(cpu, op, op->to, mask.unknown ? VALUE_UNKNOWN : result);
}

/* Computed because hash tables take their addresses from it. */
static void update_checksum(struct cpu *cpu, const struct op *op)
{
	cpu_write(cpu, op, op->to,
		  value_crc(cpu_get(cpu, op->to.number, 4), cpu_read(cpu, op, op->b), op->b.size,
			    CRC32C_POLYNOMIAL));
}

static const struct family shift = EXECUTES(shift_value, OP_INTEGER),
			   double_shift = EXECUTES(shift_double, OP_INTEGER),
			   through_carry = EXECUTES(execute_unknown, OP_INTEGER),
			   test = EXECUTES(test_bit, OP_COMPARE),
			   change = EXECUTES(test_bit, OP_INTEGER),
			   counting = EXECUTES(count_bits, OP_INTEGER),
			   scan = EXECUTES(scan_bits, OP_INTEGER),
			   lowest = EXECUTES(lowest_bit, OP_INTEGER),
			   zero_high = EXECUTES(zero_high_bits, OP_INTEGER),
			   bit_field = EXECUTES(extract_field, OP_INTEGER),
			   parallel = EXECUTES(move_masked_bits, OP_INTEGER),
			   checksum = EXECUTES(update_checksum, OP_CRYPTO);

const struct rule bit_rules[] = {
	RULE(SHL, shift, LEFT),
	RULE(SHR, shift, RIGHT),
	RULE(SAR, shift, RIGHT_SIGNED),
	RULE(SHLX, shift, LEFT),
	RULE(SHRX, shift, RIGHT),
	RULE(SARX, shift, RIGHT_SIGNED),
	RULE(ROL, shift, ROTATE_LEFT),
	RULE(ROR, shift, ROTATE_RIGHT),
	RULE(RORX, shift, ROTATE_RIGHT),
	RULE(SHLD, double_shift, LEFT),
	RULE(SHRD, double_shift, RIGHT),
	RULE(RCL, through_carry),
	RULE(RCR, through_carry),
	RULE(BT, test, KEEP),
	RULE(BTS, change, SET),
	RULE(BTR, change, RESET),
	RULE(BTC, change, FLIP),
	RULE(TZCNT, counting, TRAILING),
	RULE(LZCNT, counting, LEADING),
	RULE(POPCNT, counting, POPULATION),
	RULE(BSF, scan, TRAILING),
	RULE(BSR, scan, LEADING),
	RULE(BLSI, lowest, ISOLATE),
	RULE(BLSMSK, lowest, MASK_UP_TO),
	RULE(BLSR, lowest, REMOVE),
	RULE(BZHI, zero_high),
	RULE(BEXTR, bit_field),
	RULE(PDEP, parallel, DEPOSIT),
	RULE(PEXT, parallel, EXTRACT),
	RULE(CRC32, checksum),
	{ 0 },
};
