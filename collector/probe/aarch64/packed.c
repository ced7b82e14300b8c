/* Integer operations on one lane. Widening, narrowing, accumulating and saturating are the
 * driver's, in lanes.c. The bit counts serve general registers too. */
#include "collector/probe/aarch64/rules.h"
#include "collector/probe/real.h"

static bool has(const struct lane *lane, enum trait trait)
{
	return op_has(lane->op, trait);
}

static uint64_t doubt(const struct lane *lane)
{
	return lane->a.unknown | lane->b.unknown;
}

static unsigned result_bits(const struct lane *lane)
{
	return 8 * lane->op->to.lane;
}

static struct value copy(const struct lane *lane)
{
	return has(lane, NEGATES) ? value_not(lane->a) : lane->a;
}

static struct value sum(const struct lane *lane)
{
	return has(lane, NEGATES) ? value_subtract(lane->a, lane->b) : value_add(lane->a, lane->b);
}

static struct value product(const struct lane *lane)
{
	return value_carried(doubt(lane), lane->a.bits * lane->b.bits);
}

static struct value shifted_right(const struct lane *lane, struct value value, uint64_t count)
{
	struct value result =
		has(lane, SIGNED) ? value_right_signed(value, count, 8) : value_right(value, count);

	return has(lane, ROUNDS) ? value_add(result, value_bit(value, count - 1)) : result;
}

static struct value halved_sum(const struct lane *lane)
{
	return shifted_right(lane, sum(lane), 1);
}

static struct value upper_half_of_sum(const struct lane *lane)
{
	return shifted_right(lane, sum(lane), result_bits(lane));
}

static struct value shift_right(const struct lane *lane)
{
	return shifted_right(lane, lane->a, lane->b.bits);
}

static struct value shift_left(const struct lane *lane)
{
	return value_left(lane->a, lane->b.bits);
}

static struct value shift_either_way(const struct lane *lane)
{
	int64_t count = sign_extend(lane->b.bits, 1);

	if (lane->b.unknown & 0xff)
		return VALUE_UNKNOWN;
	return count < 0 ? shifted_right(lane, lane->a, -count) : value_left(lane->a, count);
}

static struct value insert_left(const struct lane *lane)
{
	return value_or(shift_left(lane), value_masked(lane->c, low_bits(lane->b.bits)));
}

static struct value insert_right(const struct lane *lane)
{
	return value_or(shift_right(lane),
			value_masked(lane->c, ~low_bits(result_bits(lane) - lane->b.bits)));
}

static enum order order_of(const struct lane *lane)
{
	uint64_t bias = has(lane, SIGNED) ? 1ULL << 63 : 0;
	uint64_t a = lane->a.bits ^ bias, b = lane->b.bits ^ bias;

	return a < b ? LESS : a > b ? GREATER : EQUAL;
}

/* The variant is the set of orders that count. */
static struct value compare(const struct lane *lane)
{
	return value_unless(doubt(lane), order_of(lane) & lane->op->rule->variant ? UINT64_MAX : 0);
}

static struct value extreme(const struct lane *lane)
{
	return value_unless(doubt(lane),
			    order_of(lane) & lane->op->rule->variant ? lane->a.bits : lane->b.bits);
}

static struct value distance(const struct lane *lane)
{
	uint64_t difference = lane->a.bits - lane->b.bits;

	return value_unless(doubt(lane), order_of(lane) == LESS ? -difference : difference);
}

static struct value share_bits(const struct lane *lane)
{
	struct value none = value_is_zero(value_and(lane->a, lane->b));

	return value_unless(none.unknown, none.bits - 1);
}

/* With an immediate, the first source is the result register. */
static void prepare_logic(struct op *op)
{
	if (op->a.place != IMMEDIATE)
		return;
	op->b = op->a;
	op->a = op->to;
	op->n_operands = 3;
}

static struct value both(const struct lane *lane)
{
	return value_and(lane->a, has(lane, NEGATES) ? value_not(lane->b) : lane->b);
}

static struct value either(const struct lane *lane)
{
	return value_or(lane->a, has(lane, NEGATES) ? value_not(lane->b) : lane->b);
}

static struct value differ(const struct lane *lane)
{
	return value_xor(lane->a, lane->b);
}

static struct value blend(struct value mask, struct value yes, struct value no)
{
	return value_or(value_and(mask, yes), value_and(value_not(mask), no));
}

static struct value blend_by_result(const struct lane *lane)
{
	return blend(lane->c, lane->a, lane->b);
}

static struct value blend_into_result(const struct lane *lane)
{
	return blend(has(lane, NEGATES) ? value_not(lane->b) : lane->b, lane->a, lane->c);
}

static struct value count_ones(const struct lane *lane)
{
	return (struct value){ __builtin_popcountll(lane->a.bits), lane->a.unknown ? 15 : 0 };
}

/* Bits below the highest one that is known to be set do not matter. */
static struct value leading_zeros(struct value value, unsigned bits)
{
	uint64_t ones = value_ones(value);
	unsigned length = ones ? 64 - __builtin_clzll(ones) : 0;

	return (struct value){ bits - length, value.unknown & ~low_bits(length) ? 127 : 0 };
}

static struct value count_leading_zeros(const struct lane *lane)
{
	return leading_zeros(lane->a, result_bits(lane));
}

static struct value count_leading_signs(const struct lane *lane)
{
	unsigned bits = result_bits(lane) - 1;

	return leading_zeros(
		value_masked(value_xor(lane->a, value_right(lane->a, 1)), low_bits(bits)), bits);
}

static struct value reverse_bits(const struct lane *lane)
{
	return value_right(value_swap_groups(lane->a, 1, 64), 64 - result_bits(lane));
}

const struct rule packed_rules[] = {
	LANES("mov movi", copy, OP_MOVE, BITWISE),
	LANES("fmov umov", copy, OP_MOVE),
	LANES("smov", copy, OP_MOVE, SIGNED),
	LANES("mvni", copy, OP_MOVE, BITWISE | NEGATES),
	LANES("mvn", copy, OP_INTEGER, BITWISE | NEGATES),
	LANES("dup ins xtn xtn2", copy, OP_SHUFFLE),
	LANES("uqxtn uqxtn2", copy, OP_SHUFFLE, SATURATES),
	LANES("sqxtn sqxtn2", copy, OP_SHUFFLE, SATURATES | SIGNED),
	LANES("sqxtun sqxtun2", copy, OP_SHUFFLE, SATURATES | SIGNED | TO_UNSIGNED),

	LANES("add uaddl uaddl2 uaddw uaddw2", sum, OP_INTEGER),
	LANES("saddl saddl2 saddw saddw2", sum, OP_INTEGER, SIGNED),
	LANES("sub usubl usubl2 usubw usubw2", sum, OP_INTEGER, NEGATES),
	LANES("ssubl ssubl2 ssubw ssubw2", sum, OP_INTEGER, NEGATES | SIGNED),
	LANES("neg", sum, OP_INTEGER, NEGATES | FROM_ZERO),
	LANES("uqadd", sum, OP_INTEGER, SATURATES),
	LANES("sqadd", sum, OP_INTEGER, SATURATES | SIGNED),
	LANES("uqsub", sum, OP_INTEGER, SATURATES | NEGATES),
	LANES("sqsub", sum, OP_INTEGER, SATURATES | NEGATES | SIGNED),
	LANES("sqneg", sum, OP_INTEGER, SATURATES | NEGATES | SIGNED | FROM_ZERO),
	PAIRS("addp uaddlp", sum, OP_INTEGER),
	PAIRS("saddlp", sum, OP_INTEGER, SIGNED),
	PAIRS("uadalp", sum, OP_INTEGER, ACCUMULATES),
	PAIRS("sadalp", sum, OP_INTEGER, ACCUMULATES | SIGNED),
	ACROSS("addv uaddlv", sum, OP_INTEGER),
	ACROSS("saddlv", sum, OP_INTEGER, SIGNED),
	LANES("uhadd", halved_sum, OP_INTEGER),
	LANES("shadd", halved_sum, OP_INTEGER, SIGNED),
	LANES("urhadd", halved_sum, OP_INTEGER, ROUNDS),
	LANES("srhadd", halved_sum, OP_INTEGER, ROUNDS | SIGNED),
	LANES("uhsub", halved_sum, OP_INTEGER, NEGATES),
	LANES("shsub", halved_sum, OP_INTEGER, NEGATES | SIGNED),
	LANES("addhn addhn2", upper_half_of_sum, OP_INTEGER),
	LANES("raddhn raddhn2", upper_half_of_sum, OP_INTEGER, ROUNDS),
	LANES("subhn subhn2", upper_half_of_sum, OP_INTEGER, NEGATES),
	LANES("rsubhn rsubhn2", upper_half_of_sum, OP_INTEGER, NEGATES | ROUNDS),
	LANES("uabd uabdl uabdl2", distance, OP_INTEGER),
	LANES("abs sabd sabdl sabdl2", distance, OP_INTEGER, SIGNED),
	LANES("sqabs", distance, OP_INTEGER, SIGNED | SATURATES),
	LANES("uaba uabal uabal2", distance, OP_INTEGER, ACCUMULATES),
	LANES("saba sabal sabal2", distance, OP_INTEGER, ACCUMULATES | SIGNED),

	LANES("mul umull umull2", product, OP_MULTIPLY),
	LANES("smull smull2", product, OP_MULTIPLY, SIGNED),
	LANES("mla umlal umlal2", product, OP_MULTIPLY, ACCUMULATES),
	LANES("smlal smlal2", product, OP_MULTIPLY, ACCUMULATES | SIGNED),
	LANES("mls umlsl umlsl2", product, OP_MULTIPLY, ACCUMULATES | NEGATES),
	LANES("smlsl smlsl2", product, OP_MULTIPLY, ACCUMULATES | NEGATES | SIGNED),

	LANES("shl shll shll2 ushll ushll2", shift_left, OP_INTEGER),
	LANES("sshll sshll2", shift_left, OP_INTEGER, SIGNED),
	LANES("ushl", shift_either_way, OP_INTEGER),
	LANES("sshl", shift_either_way, OP_INTEGER, SIGNED),
	LANES("ushr shrn shrn2", shift_right, OP_INTEGER),
	LANES("sshr", shift_right, OP_INTEGER, SIGNED),
	LANES("urshr rshrn rshrn2", shift_right, OP_INTEGER, ROUNDS),
	LANES("srshr", shift_right, OP_INTEGER, ROUNDS | SIGNED),
	LANES("usra", shift_right, OP_INTEGER, ACCUMULATES),
	LANES("ssra", shift_right, OP_INTEGER, ACCUMULATES | SIGNED),
	LANES("ursra", shift_right, OP_INTEGER, ACCUMULATES | ROUNDS),
	LANES("srsra", shift_right, OP_INTEGER, ACCUMULATES | ROUNDS | SIGNED),
	LANES("uqshrn uqshrn2", shift_right, OP_INTEGER, SATURATES),
	LANES("uqrshrn uqrshrn2", shift_right, OP_INTEGER, SATURATES | ROUNDS),
	LANES("sqshrn sqshrn2", shift_right, OP_INTEGER, SATURATES | SIGNED),
	LANES("sqrshrn sqrshrn2", shift_right, OP_INTEGER, SATURATES | SIGNED | ROUNDS),
	LANES("sqshrun sqshrun2", shift_right, OP_INTEGER, SATURATES | SIGNED | TO_UNSIGNED),
	LANES("sqrshrun sqrshrun2", shift_right, OP_INTEGER,
	      SATURATES | SIGNED | TO_UNSIGNED | ROUNDS),
	LANES("sli", insert_left, OP_INTEGER, READS_RESULT),
	LANES("sri", insert_right, OP_INTEGER, READS_RESULT),

	LANES("cmeq", compare, OP_COMPARE, 0, EQUAL),
	LANES("cmhi", compare, OP_COMPARE, 0, GREATER),
	LANES("cmhs", compare, OP_COMPARE, 0, GREATER | EQUAL),
	LANES("cmgt", compare, OP_COMPARE, SIGNED, GREATER),
	LANES("cmge", compare, OP_COMPARE, SIGNED, GREATER | EQUAL),
	LANES("cmlt", compare, OP_COMPARE, SIGNED, LESS),
	LANES("cmle", compare, OP_COMPARE, SIGNED, LESS | EQUAL),
	LANES("cmtst", share_bits, OP_COMPARE),
	LANES("umax", extreme, OP_INTEGER, 0, GREATER),
	LANES("umin", extreme, OP_INTEGER, 0, LESS),
	LANES("smax", extreme, OP_INTEGER, SIGNED, GREATER),
	LANES("smin", extreme, OP_INTEGER, SIGNED, LESS),
	PAIRS("umaxp", extreme, OP_INTEGER, 0, GREATER),
	PAIRS("uminp", extreme, OP_INTEGER, 0, LESS),
	PAIRS("smaxp", extreme, OP_INTEGER, SIGNED, GREATER),
	PAIRS("sminp", extreme, OP_INTEGER, SIGNED, LESS),
	ACROSS("umaxv", extreme, OP_INTEGER, 0, GREATER),
	ACROSS("uminv", extreme, OP_INTEGER, 0, LESS),
	ACROSS("smaxv", extreme, OP_INTEGER, SIGNED, GREATER),
	ACROSS("sminv", extreme, OP_INTEGER, SIGNED, LESS),

	LANES("and", both, OP_INTEGER, BITWISE),
	LANES("bic", both, OP_INTEGER, BITWISE | NEGATES, .prepare = prepare_logic),
	LANES("orr", either, OP_INTEGER, BITWISE, .prepare = prepare_logic),
	LANES("orn", either, OP_INTEGER, BITWISE | NEGATES),
	LANES("eor", differ, OP_INTEGER, BITWISE),
	LANES("bsl", blend_by_result, OP_SELECT, BITWISE | READS_RESULT),
	LANES("bit", blend_into_result, OP_SELECT, BITWISE | READS_RESULT),
	LANES("bif", blend_into_result, OP_SELECT, BITWISE | READS_RESULT | NEGATES),
	LANES("cnt", count_ones, OP_INTEGER),
	LANES("clz", count_leading_zeros, OP_INTEGER),
	LANES("cls", count_leading_signs, OP_INTEGER),
	LANES("rbit", reverse_bits, OP_INTEGER),
	{ 0 },
};
