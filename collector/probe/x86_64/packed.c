/* Integer arithmetic, logic and comparison, lane by lane. */
#include <glib.h>

#include "collector/probe/x86_64/vector.h"

enum {
	AND,
	AND_NOT,
	OR,
	XOR
};

static void combine_bits(struct vector_work *work)
{
	unsigned variant = work->op->variant;

	for (unsigned i = 0; i < work->op->width / 8u; i++) {
		struct value a = lane_get(work->a, i, 8), b = lane_get(work->b, i, 8);

		lane_put(&work->result, i, 8,
			 variant == XOR	 ? value_xor(a, b)
			 : variant == OR ? value_or(a, b)
					 : value_and(variant == AND ? a : value_not(a), b));
	}
}

/* Chooses bit by bit. Where both choices agree, an unknown selector does no harm. */
static struct value choose_bits(struct value selector, struct value yes, struct value no)
{
	uint64_t ones = selector.bits, differ = yes.unknown | no.unknown | (yes.bits ^ no.bits);

	return (struct value){ (yes.bits & ones) | (no.bits & ~ones),
			       (yes.unknown & ones) | (no.unknown & ~ones) |
				       (selector.unknown & differ) };
}

static void look_up_bits(struct vector_work *work)
{
	const struct vector *sources[] = { work->b, work->a, work_destination(work) };

	for (unsigned i = 0; i < work->op->width / 8u; i++) {
		struct value table[8];

		for (unsigned row = 0; row < 8; row++)
			table[row] = value_known(-(work->op->immediate >> row & 1));
		for (unsigned source = 0; source < 3; source++)
			for (unsigned row = 0; row < 4u >> source; row++)
				table[row] = choose_bits(lane_get(sources[source], i, 8),
							 table[2 * row + 1], table[2 * row]);
		lane_put(&work->result, i, 8, table[0]);
	}
}

/* ptest looks at every bit, and vtestps and vtestpd at the signs. */
static void test_bits(struct vector_work *work)
{
	const struct op *op = work->op;
	uint64_t tested =
		op->variant ? UINT64_MAX / size_mask(op->lane) << (8 * op->lane - 1) : UINT64_MAX;
	struct value both = value_known(0), only_b = value_known(0);

	for (unsigned i = 0; i < op->width / 8u; i++) {
		struct value a = lane_get(work->a, i, 8);
		struct value b = value_masked(lane_get(work->b, i, 8), tested);

		both = value_or(both, value_and(a, b));
		only_b = value_or(only_b, value_and(value_not(a), b));
	}
	cpu_set_zero_and_carry(work->cpu, value_is_zero(both), value_is_zero(only_b));
}

/* The low three bits are vpcmp's immediate. */
enum {
	EQUAL,
	LESS,
	LESS_OR_EQUAL,
	NEGATED = 4,
	GREATER = NEGATED | LESS_OR_EQUAL,
	UNSIGNED_ORDER = 8,
	SHARES_NO_BITS = 16,
};

static inline __attribute__((always_inline)) void compare_sized(struct vector_work *work,
								unsigned size)
{
	const struct op *op = work->op;
	unsigned test = op->variant | (op->immediate & 7);
	uint64_t bias = test & UNSIGNED_ORDER ? 0 : 1ULL << (8 * size - 1);
	bool if_equal = !(test & 1), if_less = (test ^ test >> 1) & 1, negated = test & NEGATED;

	for (unsigned i = 0; i < op->lanes; i++) {
		struct value a = lane_get(work->a, i, size), b = lane_get(work->b, i, size);
		struct value truth = {
			(if_equal & (a.bits == b.bits)) |
				(if_less & ((a.bits ^ bias) < (b.bits ^ bias))),
			(a.unknown | b.unknown) != 0,
		};

		if (test & SHARES_NO_BITS)
			truth = value_is_zero(value_and(a, b));
		truth.bits ^= negated;
		work_put_truth(work, i, truth);
	}
}

/* Bytes get their own copy of the loop, because the string functions live on them. */
static void compare_lanes(struct vector_work *work)
{
	if (work->op->lane == 1)
		compare_sized(work, 1);
	else
		compare_sized(work, work->op->lane);
}

enum {
	ADD,
	SUBTRACT,
	ADD_SIGNED,
	ADD_UNSIGNED,
	SUBTRACT_SIGNED,
	SUBTRACT_UNSIGNED,
	MINIMUM_SIGNED,
	MINIMUM_UNSIGNED,
	MAXIMUM_SIGNED,
	MAXIMUM_UNSIGNED,
	AVERAGE,
	WITH_SIGN,
	TIMES,
	HIGH_SIGNED,
	HIGH_UNSIGNED,
	HIGH_ROUNDED,
	WIDE_SIGNED,
	WIDE_UNSIGNED,
	DOT_WORDS,
	DOT_BYTES,
	DISTANCE,
	FIRST_UNARY,
	ABSOLUTE = FIRST_UNARY,
	POPULATION,
	LEADING_ZEROS,
};

static int64_t saturate_signed(int64_t value, unsigned size)
{
	int64_t most = (int64_t)(size_mask(size) >> 1);

	return CLAMP(value, -most - 1, most);
}

static uint64_t saturate_unsigned(int64_t value, unsigned size)
{
	return value < 0 ? 0 : MIN((uint64_t)value, size_mask(size));
}

static uint64_t byte_distance(uint64_t a, uint64_t b)
{
	uint64_t sum = 0;

	for (; a || b; a >>= 8, b >>= 8)
		sum += MAX(a & 0xff, b & 0xff) - MIN(a & 0xff, b & 0xff);
	return sum;
}

static inline __attribute__((always_inline)) uint64_t calculate(unsigned variant, uint64_t a,
								uint64_t b, unsigned size)
{
	int64_t x = sign_extend(a, size), y = sign_extend(b, size);

	switch (variant) {
	case ADD:
		return a + b;
	case SUBTRACT:
		return a - b;
	case ADD_SIGNED:
		return saturate_signed(x + y, size);
	case ADD_UNSIGNED:
		return MIN(a + b, size_mask(size));
	case SUBTRACT_SIGNED:
		return saturate_signed(x - y, size);
	case SUBTRACT_UNSIGNED:
		return a - MIN(a, b);
	case MINIMUM_SIGNED:
		return MIN(x, y);
	case MINIMUM_UNSIGNED:
		return MIN(a, b);
	case MAXIMUM_SIGNED:
		return MAX(x, y);
	case MAXIMUM_UNSIGNED:
		return MAX(a, b);
	case AVERAGE:
		return (a + b + 1) / 2;
	case WITH_SIGN:
		return x * ((y > 0) - (y < 0));
	case TIMES:
		return a * b;
	case HIGH_SIGNED:
		return x * y >> 16;
	case HIGH_UNSIGNED:
		return a * b >> 16;
	case HIGH_ROUNDED:
		return (x * y + 0x4000) >> 15;
	case WIDE_SIGNED:
		return sign_extend(a, 4) * sign_extend(b, 4);
	case WIDE_UNSIGNED:
		return (a & UINT32_MAX) * (b & UINT32_MAX);
	case DOT_WORDS:
		return sign_extend(a, 2) * sign_extend(b, 2) + (x >> 16) * (y >> 16);
	case DOT_BYTES:
		return saturate_signed(
			(int64_t)(a & 0xff) * sign_extend(b, 1) + (int64_t)(a >> 8) * (y >> 8), 2);
	case DISTANCE:
		return byte_distance(a, b);
	case ABSOLUTE:
		return y < 0 ? -b : b;
	case POPULATION:
		return __builtin_popcountll(b);
	default:
		return 8 * size - (b ? 64 - __builtin_clzll(b) : 0);
	}
}

static inline __attribute__((always_inline)) void calculate_sized(struct vector_work *work,
								  unsigned size)
{
	unsigned variant = work->op->variant, lanes = work->op->lanes;
	const struct vector *first = variant >= FIRST_UNARY ? work->b : work->a;
	uint64_t used =
		variant == WIDE_SIGNED || variant == WIDE_UNSIGNED ? UINT32_MAX : UINT64_MAX;

	for (unsigned i = 0; i < lanes; i++) {
		struct value a = lane_get(first, i, size), b = lane_get(work->b, i, size);

		lane_put(&work->result, i, size,
			 value_unless((a.unknown | b.unknown) & used,
				      calculate(variant, a.bits, b.bits, size)));
	}
}

static void calculate_lanes(struct vector_work *work)
{
	if (work->op->lane == 1)
		calculate_sized(work, 1);
	else if (work->op->lane == 4)
		calculate_sized(work, 4);
	else
		calculate_sized(work, work->op->lane);
}

static void calculate_pairs(struct vector_work *work)
{
	struct vector even, odd;

	work_split_pairs(work, &even, &odd);
	calculate_lanes(work);
}

enum {
	LEFT,
	RIGHT,
	RIGHT_SIGNED,
	ROTATE_LEFT,
	ROTATE_RIGHT,
	PER_LANE = 8
};

static struct value shifted(unsigned direction, struct value value, uint64_t count, unsigned size)
{
	if (direction == LEFT)
		return value_left(value, count);
	if (direction == RIGHT)
		return value_right(value, count);
	if (direction == RIGHT_SIGNED)
		return value_right_signed(value, count, size);
	return value_rotate_left(value, direction == ROTATE_LEFT ? count : -count, size);
}

static void shift_lanes(struct vector_work *work)
{
	const struct op *op = work->op;
	const struct vector *from = op->has_immediate ? work->b : work->a;
	struct value count =
		op->has_immediate ? value_known(op->immediate & 0xff) : lane_get(work->b, 0, 8);

	for (unsigned i = 0; i < op->lanes; i++) {
		if (op->variant & PER_LANE)
			count = lane_get(work->b, i, op->lane);
		lane_put(&work->result, i, op->lane,
			 count.unknown
				 ? VALUE_UNKNOWN
				 : shifted(op->variant & ~PER_LANE, lane_get(from, i, op->lane),
					   count.bits, op->lane));
	}
}

enum {
	PLAIN,
	EXTEND_SIGN,
	CLAMP_SIGNED,
	CLAMP_TO_UNSIGNED,
	CLAMP_UNSIGNED
};

static struct value resized(const struct op *op, const struct vector *from, unsigned i)
{
	struct value value = lane_get(from, i, op->source_lane);
	int64_t number = sign_extend(value.bits, op->source_lane);

	switch (op->variant) {
	case PLAIN:
		return value;
	case EXTEND_SIGN:
		return value_signed(value, op->source_lane);
	case CLAMP_SIGNED:
		return value_unless(value.unknown, saturate_signed(number, op->lane));
	case CLAMP_TO_UNSIGNED:
		return value_unless(value.unknown, saturate_unsigned(number, op->lane));
	default:
		return value_unless(value.unknown, MIN(value.bits, size_mask(op->lane)));
	}
}

static void resize_lanes(struct vector_work *work)
{
	for (unsigned i = 0; i < work->op->lanes; i++)
		lane_put(&work->result, i, work->op->lane, resized(work->op, work->b, i));
}

static void pack_lanes(struct vector_work *work)
{
	const struct op *op = work->op;
	unsigned half = 8 / op->lane;

	for (unsigned i = 0; i < op->lanes; i++)
		lane_put(&work->result, i, op->lane,
			 resized(op, i / half % 2 ? work->b : work->a,
				 i / (2 * half) * half + i % half));
}

static const struct family logic = COMPUTES(combine_bits, OP_INTEGER),
			   cancelling = COMPUTES(combine_bits, OP_INTEGER, TRAIT_IDIOM),
			   ternary = COMPUTES(look_up_bits, OP_INTEGER, TRAIT_TRUTH_TABLE),
			   test = COMPUTES(test_bits, OP_COMPARE, TRAIT_FLAGS_ONLY),
			   compare = COMPUTES(compare_lanes, OP_COMPARE, TRAIT_IDIOM),
			   test_lanes = COMPUTES(compare_lanes, OP_COMPARE),
			   arithmetic = COMPUTES(calculate_lanes, OP_INTEGER),
			   subtract = COMPUTES(calculate_lanes, OP_INTEGER, TRAIT_IDIOM),
			   multiply = COMPUTES(calculate_lanes, OP_MULTIPLY),
			   horizontal = COMPUTES(calculate_pairs, OP_INTEGER),
			   shift = COMPUTES(shift_lanes, OP_INTEGER),
			   widen = COMPUTES(resize_lanes, OP_MOVE),
			   narrow = COMPUTES(resize_lanes, OP_SHUFFLE),
			   pack = COMPUTES(pack_lanes, OP_SHUFFLE, TRAIT_JOINS_SOURCES),
			   uncomputed_product = EXECUTES(execute_unknown, OP_MULTIPLY);

#define LOGIC(name, kin, variant)                                                                  \
	SSE(P##name, kin, variant), DQ(RULE, VP##name, kin, variant), SD(SSE, name##P, kin, variant)
/* AVX-512 added the quadword form. */
#define UP_TO_Q(stem, variant)                                                                     \
	BW(SSE, stem, arithmetic, variant), SSE(stem##D, arithmetic, variant, 4),                  \
		RULE(V##stem##Q, arithmetic, variant, 8)
#define WDQ(form, stem, variant) form(stem##W, shift, variant, 2), DQ(form, stem, shift, variant)
#define WIDEN(stem, variant)                                                                       \
	SSE(stem##BW, widen, variant, 2, 1), SSE(stem##BD, widen, variant, 4, 1),                  \
		SSE(stem##BQ, widen, variant, 8, 1), SSE(stem##WD, widen, variant, 4, 2),          \
		SSE(stem##WQ, widen, variant, 8, 2), SSE(stem##DQ, widen, variant, 8, 4)
#define NARROW(stem, variant)                                                                      \
	RULE(stem##WB, narrow, variant, 1, 2), RULE(stem##DB, narrow, variant, 1, 4),              \
		RULE(stem##QB, narrow, variant, 1, 8), RULE(stem##DW, narrow, variant, 2, 4),      \
		RULE(stem##QW, narrow, variant, 2, 8), RULE(stem##QD, narrow, variant, 4, 8)

const struct rule packed_rules[] = {
	LOGIC(AND, logic, AND),
	LOGIC(ANDN, cancelling, AND_NOT),
	LOGIC(OR, logic, OR),
	LOGIC(XOR, cancelling, XOR),
	DQ(RULE, VPTERNLOG, ternary, 0),
	SSE(PTEST, test, false),
	SD(RULE, VTESTP, test, true),
	BWDQ(SSE, PCMPEQ, compare, EQUAL),
	BWDQ(SSE, PCMPGT, compare, GREATER),
	BWDQ(RULE, VPCMP, compare, 0),
	BWDQ(RULE, VPCMPU, compare, UNSIGNED_ORDER),
	BWDQ(RULE, VPTESTM, test_lanes, SHARES_NO_BITS | NEGATED),
	BWDQ(RULE, VPTESTNM, test_lanes, SHARES_NO_BITS),
	BWDQ(SSE, PADD, arithmetic, ADD),
	BWDQ(SSE, PSUB, subtract, SUBTRACT),
	BW(SSE, PADDS, arithmetic, ADD_SIGNED),
	BW(SSE, PADDUS, arithmetic, ADD_UNSIGNED),
	BW(SSE, PSUBS, subtract, SUBTRACT_SIGNED),
	BW(SSE, PSUBUS, subtract, SUBTRACT_UNSIGNED),
	UP_TO_Q(PMINS, MINIMUM_SIGNED),
	UP_TO_Q(PMINU, MINIMUM_UNSIGNED),
	UP_TO_Q(PMAXS, MAXIMUM_SIGNED),
	UP_TO_Q(PMAXU, MAXIMUM_UNSIGNED),
	UP_TO_Q(PABS, ABSOLUTE),
	BW(SSE, PAVG, arithmetic, AVERAGE),
	BW(SSE, PSIGN, arithmetic, WITH_SIGN),
	SSE(PSIGND, arithmetic, WITH_SIGN, 4),
	SSE(PSADBW, arithmetic, DISTANCE, 8),
	BWDQ(RULE, VPOPCNT, arithmetic, POPULATION),
	DQ(RULE, VPLZCNT, arithmetic, LEADING_ZEROS),
	SSE(PMULLW, multiply, TIMES, 2),
	SSE(PMULLD, multiply, TIMES, 4),
	RULE(VPMULLQ, multiply, TIMES, 8),
	SSE(PMULHW, multiply, HIGH_SIGNED, 2),
	SSE(PMULHUW, multiply, HIGH_UNSIGNED, 2),
	SSE(PMULHRSW, multiply, HIGH_ROUNDED, 2),
	SSE(PMULDQ, multiply, WIDE_SIGNED, 8),
	SSE(PMULUDQ, multiply, WIDE_UNSIGNED, 8),
	SSE(PMADDWD, multiply, DOT_WORDS, 4),
	SSE(PMADDUBSW, multiply, DOT_BYTES, 2),
	RULE(VPDPBUSD, uncomputed_product),
	RULE(VPDPBUSDS, uncomputed_product),
	RULE(VPDPWSSD, uncomputed_product),
	RULE(VPDPWSSDS, uncomputed_product),
	RULE(VPMADD52LUQ, uncomputed_product),
	RULE(VPMADD52HUQ, uncomputed_product),
	SSE(PHADDW, horizontal, ADD, 2),
	SSE(PHADDD, horizontal, ADD, 4),
	SSE(PHSUBW, horizontal, SUBTRACT, 2),
	SSE(PHSUBD, horizontal, SUBTRACT, 4),
	SSE(PHADDSW, horizontal, ADD_SIGNED, 2),
	SSE(PHSUBSW, horizontal, SUBTRACT_SIGNED, 2),
	WDQ(SSE, PSLL, LEFT),
	WDQ(SSE, PSRL, RIGHT),
	SSE(PSRAW, shift, RIGHT_SIGNED, 2),
	SSE(PSRAD, shift, RIGHT_SIGNED, 4),
	RULE(VPSRAQ, shift, RIGHT_SIGNED, 8),
	WDQ(RULE, VPSLLV, LEFT | PER_LANE),
	WDQ(RULE, VPSRLV, RIGHT | PER_LANE),
	WDQ(RULE, VPSRAV, RIGHT_SIGNED | PER_LANE),
	DQ(RULE, VPROL, shift, ROTATE_LEFT),
	DQ(RULE, VPROR, shift, ROTATE_RIGHT),
	DQ(RULE, VPROLV, shift, ROTATE_LEFT | PER_LANE),
	DQ(RULE, VPRORV, shift, ROTATE_RIGHT | PER_LANE),
	WIDEN(PMOVZX, PLAIN),
	WIDEN(PMOVSX, EXTEND_SIGN),
	NARROW(VPMOV, PLAIN),
	NARROW(VPMOVS, CLAMP_SIGNED),
	NARROW(VPMOVUS, CLAMP_UNSIGNED),
	SSE(PACKSSWB, pack, CLAMP_SIGNED, 1, 2),
	SSE(PACKSSDW, pack, CLAMP_SIGNED, 2, 4),
	SSE(PACKUSWB, pack, CLAMP_TO_UNSIGNED, 1, 2),
	SSE(PACKUSDW, pack, CLAMP_TO_UNSIGNED, 2, 4),
	{ 0 },
};
