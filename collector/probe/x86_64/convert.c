/* Conversions between integers and floating point, and rounding, in the default rounding mode. */
#include "collector/probe/real.h"
#include "collector/probe/x86_64/vector.h"

enum {
	REAL_TO_REAL,
	FROM_INTEGER,
	TO_INTEGER,
	TRUNCATED = 4,
	UNSIGNED = 8
};

static struct value integer_to_real(const struct op *op, uint64_t bits, unsigned from_size)
{
	/* A long double holds any 64-bit integer, so the result is rounded only once. */
	long double exact = op->variant & UNSIGNED ? (long double)bits
						   : (long double)sign_extend(bits, from_size);

	return real_value(op->lane == 8 ? (double)exact : (float)exact, op->lane);
}

/* What does not fit gives the CPU's "indefinite" integer. */
static struct value real_to_integer(const struct op *op, double real)
{
	uint64_t sign = 1ULL << (8 * op->lane - 1);
	double whole = op->variant & TRUNCATED ? trunc(real) : rint(real), limit = (double)sign;

	if (op->variant & UNSIGNED)
		return value_known(whole >= 0 && whole < 2 * limit ? (uint64_t)whole : UINT64_MAX);
	return value_known(whole >= -limit && whole < limit ? (uint64_t)(int64_t)whole : sign);
}

static void convert_lanes(struct vector_work *work)
{
	const struct op *op = work->op;
	bool sized_by_operand = op->family->traits & TRAIT_SCALAR && op->variant & FROM_INTEGER;
	unsigned size = sized_by_operand ? op->b.size : op->source_lane;

	work_keep_other_lanes(work, work->a);
	for (unsigned i = 0; i < op->lanes; i++) {
		struct value value = lane_get(work->b, i, size);

		if (value.unknown)
			value = VALUE_UNKNOWN;
		else if (op->variant & FROM_INTEGER)
			value = integer_to_real(op, value.bits, size);
		else if (op->variant & TO_INTEGER)
			value = real_to_integer(op, real_of(value.bits, size));
		else
			value = real_value(real_of(value.bits, size), op->lane);
		lane_put(&work->result, i, op->lane, value);
	}
}

/* vrndscale can keep binary places; that form is not computed. */
static void round_lanes(struct vector_work *work)
{
	static double (*const modes[])(double) = { rint, floor, ceil, trunc };
	const struct op *op = work->op;
	unsigned mode = op->immediate & 4 ? 0 : op->immediate & 3;

	work_keep_other_lanes(work, work->a);
	for (unsigned i = 0; i < op->lanes; i++) {
		struct value value = lane_get(work->b, i, op->lane);

		lane_put(
			&work->result, i, op->lane,
			value.unknown || op->immediate & 0xf0
				? VALUE_UNKNOWN
				: real_value(modes[mode](real_of(value.bits, op->lane)), op->lane));
	}
}

static const struct family packed = COMPUTES(convert_lanes, OP_CONVERT),
			   scalar = COMPUTES(convert_lanes, OP_CONVERT,
					     TRAIT_SCALAR | TRAIT_UPPER_FROM_A),
			   round_packed = COMPUTES(round_lanes, OP_CONVERT),
			   round_scalar = COMPUTES(round_lanes, OP_CONVERT,
						   TRAIT_SCALAR | TRAIT_UPPER_FROM_A);

/* To and from packed integers of one kind, and to and from a general register. */
#define PACKED(form, cvt, integers, size, sign)                                                    \
	form(cvt##integers##2PS, packed, FROM_INTEGER | (sign), 4, size),                          \
		form(cvt##integers##2PD, packed, FROM_INTEGER | (sign), 8, size),                  \
		form(cvt##PS2##integers, packed, TO_INTEGER | (sign), size, 4),                    \
		form(cvt##PD2##integers, packed, TO_INTEGER | (sign), size, 8),                    \
		form(cvt##TPS2##integers, packed, TO_INTEGER | TRUNCATED | (sign), size, 4),       \
		form(cvt##TPD2##integers, packed, TO_INTEGER | TRUNCATED | (sign), size, 8)
#define SCALAR(form, cvt, integer, sign)                                                           \
	SD(form, cvt##integer##2S, scalar, FROM_INTEGER | (sign)),                                 \
		form(cvt##SS2##integer, scalar, TO_INTEGER | (sign), 0, 4),                        \
		form(cvt##SD2##integer, scalar, TO_INTEGER | (sign), 0, 8),                        \
		form(cvt##TSS2##integer, scalar, TO_INTEGER | TRUNCATED | (sign), 0, 4),           \
		form(cvt##TSD2##integer, scalar, TO_INTEGER | TRUNCATED | (sign), 0, 8)

const struct rule convert_rules[] = {
	PACKED(SSE, CVT, DQ, 4, 0),
	PACKED(RULE, VCVT, UDQ, 4, UNSIGNED),
	PACKED(RULE, VCVT, QQ, 8, 0),
	PACKED(RULE, VCVT, UQQ, 8, UNSIGNED),
	SCALAR(SSE, CVT, SI, 0),
	SCALAR(RULE, VCVT, USI, UNSIGNED),
	SSE(CVTPS2PD, packed, REAL_TO_REAL, 8, 4),
	SSE(CVTPD2PS, packed, REAL_TO_REAL, 4, 8),
	SSE(CVTSS2SD, scalar, REAL_TO_REAL, 8, 4),
	SSE(CVTSD2SS, scalar, REAL_TO_REAL, 4, 8),
	SD(SSE, ROUNDP, round_packed, 0),
	SD(SSE, ROUNDS, round_scalar, 0),
	SD(RULE, VRNDSCALEP, round_packed, 0),
	SD(RULE, VRNDSCALES, round_scalar, 0),
	{ 0 },
};
