/* Floating-point operations on one lane, computed by the host with rounding to nearest.
 * Half precision is not computed. */
#include "collector/probe/aarch64/rules.h"
#include "collector/probe/real.h"

/* An unknown number is a NaN here, and a NaN that comes out is unknown. */
static double real_or_nan(struct value value, unsigned size)
{
	return value.unknown || size < 4 ? NAN : real_of(value.bits, size);
}

static double first(const struct lane *lane)
{
	return real_or_nan(lane->a, lane->op->a.lane);
}

static double second(const struct lane *lane)
{
	return real_or_nan(lane->b, lane->op->a.lane);
}

static struct value result(const struct lane *lane, double real)
{
	unsigned size = lane->op->to.lane;

	return size < 4 ? VALUE_UNKNOWN : real_value(real, size);
}

static double signed_by_rule(const struct lane *lane, double real)
{
	return op_has(lane->op, NEGATES) ? -real : real;
}

static struct value sum(const struct lane *lane)
{
	return result(lane, first(lane) + signed_by_rule(lane, second(lane)));
}

static struct value distance(const struct lane *lane)
{
	return result(lane, fabs(first(lane) - second(lane)));
}

static struct value product(const struct lane *lane)
{
	return result(lane, signed_by_rule(lane, first(lane) * second(lane)));
}

static struct value quotient(const struct lane *lane)
{
	return result(lane, first(lane) / second(lane));
}

static struct value root(const struct lane *lane)
{
	return result(lane, first(lane) < 0 ? NAN : sqrt(first(lane)));
}

#define NEGATED_ADDEND 1

static struct value fused(const struct lane *lane)
{
	unsigned size = lane->op->to.lane;
	double x = signed_by_rule(lane, first(lane)), y = second(lane);
	double z = real_or_nan(lane->c, size);

	if (lane->op->rule->variant == NEGATED_ADDEND)
		z = -z;
	return result(lane, size == 8 ? fma(x, y, z) : fmaf((float)x, (float)y, (float)z));
}

/* The variant is the order in which `a` wins. Minus zero is less than zero. */
static struct value extreme(const struct lane *lane)
{
	double x = first(lane), y = second(lane);
	enum order order = x != y ? real_order(x, y) : signbit(x) ? LESS : GREATER;

	if (order == UNORDERED)
		return VALUE_UNKNOWN;
	return order == lane->op->rule->variant ? lane->a : lane->b;
}

static struct value sign_bit(const struct lane *lane)
{
	return value_known(1ULL << (8 * lane->op->to.lane - 1));
}

static struct value absolute(const struct lane *lane)
{
	return value_and(lane->a, value_not(sign_bit(lane)));
}

static struct value negative(const struct lane *lane)
{
	return value_xor(lane->a, sign_bit(lane));
}

/* The variant is the set of orders that count. */
static struct value truth(const struct lane *lane, double x, double y)
{
	return value_unless(lane->a.unknown | lane->b.unknown,
			    real_order(x, y) & lane->op->rule->variant ? UINT64_MAX : 0);
}

static struct value compare(const struct lane *lane)
{
	return truth(lane, first(lane), second(lane));
}

static struct value compare_magnitudes(const struct lane *lane)
{
	return truth(lane, fabs(first(lane)), fabs(second(lane)));
}

static void compare_to_flags(struct cpu *cpu, const struct op *op)
{
	static const uint8_t nzcv[] = { [LESS] = 8, [EQUAL] = 6, [GREATER] = 2, [UNORDERED] = 3 };
	const struct lane lane = { op, .a = cpu_read(cpu, op, op->a),
				   .b = cpu_read(cpu, op, op->b) };
	struct flags flags = flags_of(value_unless(lane.a.unknown | lane.b.unknown,
						   nzcv[real_order(first(&lane), second(&lane))]));

	if (op_has(op, READS_FLAGS))
		cpu_set_flags_if(cpu, op, flags);
	else
		cpu_set_flags(cpu, flags);
}

static struct value resized(const struct lane *lane)
{
	return result(lane, first(lane));
}

enum rounding {
	TO_EVEN,
	UPWARD,
	DOWNWARD,
	INWARD,
	OUTWARD_AT_HALF,
};

static double whole(const struct lane *lane, double real)
{
	static double (*const functions[])(double) = { nearbyint, ceil, floor, trunc, round };

	return functions[lane->op->rule->variant](real);
}

static struct value rounded(const struct lane *lane)
{
	return result(lane, whole(lane, first(lane)));
}

/* In both conversions, `b` is the number of bits behind the point. This one saturates. */
static struct value to_integer(const struct lane *lane)
{
	bool is_signed = op_has(lane->op, SIGNED);
	unsigned bits = 8 * lane->op->to.lane - is_signed;
	double real = whole(lane, ldexp(first(lane), (int)lane->b.bits));
	double limit = ldexp(1, (int)bits);

	if (isnan(real))
		return VALUE_UNKNOWN;
	if (real >= limit)
		return value_known(low_bits(bits));
	if (real >= 0)
		return value_known((uint64_t)real);
	return value_known(is_signed ? (uint64_t)(int64_t)fmax(real, -limit) : 0);
}

/* Going through a double would round a single twice. */
static struct value from_integer(const struct lane *lane)
{
	bool below_zero = op_has(lane->op, SIGNED) && (int64_t)lane->a.bits < 0;
	uint64_t magnitude = below_zero ? -lane->a.bits : lane->a.bits;
	double real = lane->op->to.lane == 8 ? (double)magnitude : (double)(float)magnitude;

	if (lane->a.unknown)
		return VALUE_UNKNOWN;
	return result(lane, ldexp(below_zero ? -real : real, -(int)lane->b.bits));
}

const struct rule float_rules[] = {
	LANES("fadd", sum, OP_FLOAT_ADD),
	LANES("fsub", sum, OP_FLOAT_ADD, NEGATES),
	PAIRS("faddp", sum, OP_FLOAT_ADD),
	LANES("fabd", distance, OP_FLOAT_ADD),
	LANES("fmul", product, OP_FLOAT_MULTIPLY),
	LANES("fnmul", product, OP_FLOAT_MULTIPLY, NEGATES),
	LANES("fdiv", quotient, OP_FLOAT_DIVIDE),
	LANES("fsqrt", root, OP_SQUARE_ROOT),
	LANES("fmadd", fused, OP_FLOAT_MULTIPLY),
	LANES("fmsub", fused, OP_FLOAT_MULTIPLY, NEGATES),
	LANES("fnmadd", fused, OP_FLOAT_MULTIPLY, NEGATES, NEGATED_ADDEND),
	LANES("fnmsub", fused, OP_FLOAT_MULTIPLY, 0, NEGATED_ADDEND),
	LANES("fmla", fused, OP_FLOAT_MULTIPLY, READS_RESULT),
	LANES("fmls", fused, OP_FLOAT_MULTIPLY, READS_RESULT | NEGATES),
	LANES("fmax fmaxnm", extreme, OP_FLOAT_ADD, 0, GREATER),
	LANES("fmin fminnm", extreme, OP_FLOAT_ADD, 0, LESS),
	PAIRS("fmaxp fmaxnmp", extreme, OP_FLOAT_ADD, 0, GREATER),
	PAIRS("fminp fminnmp", extreme, OP_FLOAT_ADD, 0, LESS),
	ACROSS("fmaxv fmaxnmv", extreme, OP_FLOAT_ADD, 0, GREATER),
	ACROSS("fminv fminnmv", extreme, OP_FLOAT_ADD, 0, LESS),
	LANES("fabs", absolute, OP_INTEGER),
	LANES("fneg", negative, OP_INTEGER),

	LANES("fcmeq", compare, OP_COMPARE, 0, EQUAL),
	LANES("fcmgt", compare, OP_COMPARE, 0, GREATER),
	LANES("fcmge", compare, OP_COMPARE, 0, GREATER | EQUAL),
	LANES("fcmlt", compare, OP_COMPARE, 0, LESS),
	LANES("fcmle", compare, OP_COMPARE, 0, LESS | EQUAL),
	LANES("facgt", compare_magnitudes, OP_COMPARE, 0, GREATER),
	LANES("facge", compare_magnitudes, OP_COMPARE, 0, GREATER | EQUAL),
	RULE("fcmp fcmpe", compare_to_flags, OP_COMPARE, NO_RESULT),
	RULE("fccmp fccmpe", compare_to_flags, OP_COMPARE, NO_RESULT | READS_FLAGS),

	LANES("fcvt fcvtl fcvtl2 fcvtn fcvtn2", resized, OP_CONVERT),
	LANES("frintn frinti frintx", rounded, OP_CONVERT, 0, TO_EVEN),
	LANES("frintp", rounded, OP_CONVERT, 0, UPWARD),
	LANES("frintm", rounded, OP_CONVERT, 0, DOWNWARD),
	LANES("frintz", rounded, OP_CONVERT, 0, INWARD),
	LANES("frinta", rounded, OP_CONVERT, 0, OUTWARD_AT_HALF),
	LANES("fcvtnu", to_integer, OP_CONVERT, 0, TO_EVEN),
	LANES("fcvtpu", to_integer, OP_CONVERT, 0, UPWARD),
	LANES("fcvtmu", to_integer, OP_CONVERT, 0, DOWNWARD),
	LANES("fcvtzu", to_integer, OP_CONVERT, 0, INWARD),
	LANES("fcvtau", to_integer, OP_CONVERT, 0, OUTWARD_AT_HALF),
	LANES("fcvtns", to_integer, OP_CONVERT, SIGNED, TO_EVEN),
	LANES("fcvtps", to_integer, OP_CONVERT, SIGNED, UPWARD),
	LANES("fcvtms", to_integer, OP_CONVERT, SIGNED, DOWNWARD),
	LANES("fcvtzs", to_integer, OP_CONVERT, SIGNED, INWARD),
	LANES("fcvtas", to_integer, OP_CONVERT, SIGNED, OUTWARD_AT_HALF),
	LANES("ucvtf", from_integer, OP_CONVERT),
	LANES("scvtf", from_integer, OP_CONVERT, SIGNED),
	{ 0 },
};
