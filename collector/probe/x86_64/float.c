/* Floating-point arithmetic and comparison, scalar and packed. The host computes it, with every
 * exception masked. Singles go through doubles, which rounds the same for all but fma. */
#include "collector/probe/real.h"
#include "collector/probe/x86_64/vector.h"

static void note_denormal(struct vector_work *work, unsigned i, struct value value)
{
	if (real_is_denormal(value, work->op->lane) &&
	    !value_ones(value_bit(value_not(write_mask(work->cpu, work->op)), i)))
		work->cpu->processor.step->flags |= STEP_DENORMAL;
}

static struct value operand_lane(struct vector_work *work, const struct vector *from, unsigned i)
{
	struct value value = lane_get(from, i, work->op->lane);

	note_denormal(work, i, value);
	return value;
}

static void put_result(struct vector_work *work, unsigned i, struct value value)
{
	note_denormal(work, i, value);
	lane_put(&work->result, i, work->op->lane, value);
}

enum {
	ADD,
	SUBTRACT,
	ALTERNATE,
	MULTIPLY,
	DIVIDE,
	MINIMUM,
	MAXIMUM,
	ROOT
};

static struct value calculate(unsigned variant, struct value a, struct value b, unsigned size)
{
	double x = real_of(a.bits, size), y = real_of(b.bits, size);

	switch (variant) {
	case ADD:
		return real_value(x + y, size);
	case SUBTRACT:
		return real_value(x - y, size);
	case MULTIPLY:
		return real_value(x * y, size);
	case DIVIDE:
		return real_value(x / y, size);
	case MINIMUM:
		return x < y ? a : b;
	case MAXIMUM:
		return x > y ? a : b;
	default:
		return y < 0 ? VALUE_UNKNOWN : real_value(sqrt(y), size);
	}
}

static void calculate_lanes(struct vector_work *work)
{
	const struct op *op = work->op;

	work_keep_other_lanes(work, work->a);
	for (unsigned i = 0; i < op->lanes; i++) {
		struct value b = operand_lane(work, work->b, i);
		struct value a = op->variant == ROOT ? b : operand_lane(work, work->a, i);
		unsigned variant = op->variant != ALTERNATE ? op->variant : i % 2 ? ADD : SUBTRACT;

		put_result(work, i,
			   a.unknown || b.unknown ? VALUE_UNKNOWN
						  : calculate(variant, a, b, op->lane));
	}
}

static void calculate_pairs(struct vector_work *work)
{
	struct vector even, odd;

	work_split_pairs(work, &even, &odd);
	calculate_lanes(work);
}

/* The low two bits say which operand is added: the destination, `a` or `b`. */
enum {
	ORDER_231,
	ORDER_132,
	ORDER_213,
	NEGATE_PRODUCT = 4,
	SUBTRACT_EVEN = 8,
	SUBTRACT_ODD = 16,
};

static void fuse_lanes(struct vector_work *work)
{
	const struct op *op = work->op;
	const struct vector *sources[] = { work_destination(work), work->a, work->b };
	unsigned added = op->variant & 3, size = op->lane;

	work_keep_other_lanes(work, sources[0]);
	for (unsigned i = 0; i < op->lanes; i++) {
		struct value a = operand_lane(work, sources[(added + 1) % 3], i);
		struct value b = operand_lane(work, sources[(added + 2) % 3], i);
		struct value c = operand_lane(work, sources[added], i);

		if (a.unknown || b.unknown || c.unknown) {
			put_result(work, i, VALUE_UNKNOWN);
			continue;
		}

		double x = real_of(a.bits, size), y = real_of(b.bits, size),
		       z = real_of(c.bits, size);

		x = op->variant & NEGATE_PRODUCT ? -x : x;
		z = op->variant & (i % 2 ? SUBTRACT_ODD : SUBTRACT_EVEN) ? -z : z;
		put_result(work, i,
			   real_value(size == 8 ? fma(x, y, z) : fmaf((float)x, (float)y, (float)z),
				      size));
	}
}

static struct value order_of(const struct vector_work *work, unsigned i)
{
	unsigned size = work->op->lane;
	struct value a = lane_get(work->a, i, size), b = lane_get(work->b, i, size);
	double x = real_of(a.bits, size), y = real_of(b.bits, size);

	return value_unless(a.unknown | b.unknown, real_order(x, y));
}

static void compare_lanes(struct vector_work *work)
{
	/* Bit 2 of the predicate negates, and bit 3 turns the answer for a NaN round. */
	static const uint8_t basic[] = { EQUAL, LESS, LESS | EQUAL, UNORDERED };
	const struct op *op = work->op;
	unsigned predicate = op->immediate & (op->keeps_upper ? 7 : 15);
	unsigned accepted =
		basic[predicate & 3] ^ (predicate & 4 ? 15 : 0) ^ (predicate & UNORDERED);

	work_keep_other_lanes(work, work->a);
	for (unsigned i = 0; i < op->lanes; i++) {
		struct value order = order_of(work, i);

		work_put_truth(work, i,
			       (struct value){ (order.bits & accepted) != 0, order.unknown & 1 });
	}
}

/* Unknown numbers are taken to be no NaNs, so that the `jp` behind a comparison is no guess. */
static void compare_to_flags(struct vector_work *work)
{
	struct value order = order_of(work, 0);
	struct value flags = value_known((order.bits & (LESS | UNORDERED) ? FLAG(CF) : 0) |
					 (order.bits & (EQUAL | UNORDERED) ? FLAG(ZF) : 0) |
					 (order.bits & UNORDERED ? FLAG(PF) : 0));

	if (order.unknown) {
		flags = (struct value){ 0, FLAG(CF) | FLAG(ZF) };
		work->cpu->processor.step->flags |= STEP_UNKNOWN | STEP_GUESSED;
	}
	cpu_set_flags(work->cpu, STATUS_FLAGS, flags);
}

static const struct family add = COMPUTES(calculate_lanes, OP_FLOAT_ADD),
			   add_scalar = COMPUTES(calculate_lanes, OP_FLOAT_ADD, TRAIT_SCALAR),
			   multiply = COMPUTES(calculate_lanes, OP_FLOAT_MULTIPLY),
			   multiply_scalar =
				   COMPUTES(calculate_lanes, OP_FLOAT_MULTIPLY, TRAIT_SCALAR),
			   divide = COMPUTES(calculate_lanes, OP_FLOAT_DIVIDE),
			   divide_scalar = COMPUTES(calculate_lanes, OP_FLOAT_DIVIDE, TRAIT_SCALAR),
			   root = COMPUTES(calculate_lanes, OP_SQUARE_ROOT),
			   root_scalar = COMPUTES(calculate_lanes, OP_SQUARE_ROOT,
						  TRAIT_SCALAR | TRAIT_UPPER_FROM_A),
			   horizontal = COMPUTES(calculate_pairs, OP_FLOAT_ADD),
			   fused = COMPUTES(fuse_lanes, OP_FLOAT_MULTIPLY),
			   fused_scalar = COMPUTES(fuse_lanes, OP_FLOAT_MULTIPLY, TRAIT_SCALAR),
			   compare = COMPUTES(compare_lanes, OP_COMPARE),
			   compare_scalar = COMPUTES(compare_lanes, OP_COMPARE, TRAIT_SCALAR),
			   to_flags = COMPUTES(compare_to_flags, OP_COMPARE,
					       TRAIT_SCALAR | TRAIT_FLAGS_ONLY),
			   /* Approximations differ between CPUs, and cost as much as a product. */
	uncomputed = EXECUTES(execute_unknown, OP_FLOAT_MULTIPLY),
			   uncomputed_scalar = EXECUTES(execute_unknown, OP_FLOAT_MULTIPLY,
							TRAIT_SCALAR | TRAIT_UPPER_FROM_A);

#define ALL_FOUR(form, stem, kin, variant)                                                         \
	SD(form, stem##P, kin, variant), SD(form, stem##S, kin##_scalar, variant)
#define FUSED(stem, signs)                                                                         \
	ALL_FOUR(RULE, stem##132, fused, ORDER_132 | (signs)),                                     \
		ALL_FOUR(RULE, stem##213, fused, ORDER_213 | (signs)),                             \
		ALL_FOUR(RULE, stem##231, fused, ORDER_231 | (signs))
#define FUSED_PACKED(stem, signs)                                                                  \
	SD(RULE, stem##132P, fused, ORDER_132 | (signs)),                                          \
		SD(RULE, stem##213P, fused, ORDER_213 | (signs)),                                  \
		SD(RULE, stem##231P, fused, ORDER_231 | (signs))

const struct rule float_rules[] = {
	ALL_FOUR(SSE, ADD, add, ADD),
	ALL_FOUR(SSE, SUB, add, SUBTRACT),
	ALL_FOUR(SSE, MIN, add, MINIMUM),
	ALL_FOUR(SSE, MAX, add, MAXIMUM),
	ALL_FOUR(SSE, MUL, multiply, MULTIPLY),
	ALL_FOUR(SSE, DIV, divide, DIVIDE),
	ALL_FOUR(SSE, SQRT, root, ROOT),
	SD(SSE, ADDSUBP, add, ALTERNATE),
	SD(SSE, HADDP, horizontal, ADD),
	SD(SSE, HSUBP, horizontal, SUBTRACT),
	FUSED(VFMADD, 0),
	FUSED(VFMSUB, SUBTRACT_EVEN | SUBTRACT_ODD),
	FUSED(VFNMADD, NEGATE_PRODUCT),
	FUSED(VFNMSUB, NEGATE_PRODUCT | SUBTRACT_EVEN | SUBTRACT_ODD),
	FUSED_PACKED(VFMADDSUB, SUBTRACT_EVEN),
	FUSED_PACKED(VFMSUBADD, SUBTRACT_ODD),
	ALL_FOUR(SSE, CMP, compare, 0),
	SD(SSE, COMIS, to_flags, 0),
	SD(SSE, UCOMIS, to_flags, 0),
	SSE(RCPPS, uncomputed),
	SSE(RSQRTPS, uncomputed),
	SSE(RCPSS, uncomputed_scalar),
	SSE(RSQRTSS, uncomputed_scalar),
	ALL_FOUR(RULE, VRCP14, uncomputed, 0),
	ALL_FOUR(RULE, VRSQRT14, uncomputed, 0),
	SD(SSE, DPP, uncomputed, 0),
	{ 0 },
};
