/* Runs a rule's computation over the lanes of its operands. A scalar is a vector of one lane. */
#include <glib.h>

#include "collector/probe/aarch64/rules.h"
#include "collector/probe/real.h"

static void note_denormal(struct cpu *cpu, const struct op *op, struct value value, unsigned size)
{
	unsigned operation = op->rule->operation;

	if (operation >= OP_FLOAT_ADD && operation <= OP_SQUARE_ROOT &&
	    real_is_denormal(value, size))
		cpu->processor.step->flags |= STEP_DENORMAL;
}

static struct value source(struct cpu *cpu, const struct op *op, struct operand from, unsigned i)
{
	struct value value = cpu_lane(cpu, op, from, i);

	note_denormal(cpu, op, value, from.lane);
	return op_has(op, SIGNED) ? value_signed(value, from.lane) : value;
}

/* The exact result must fit in 64 bits, which is not sure for lanes that wide. */
static struct value saturated(const struct op *op, struct value value)
{
	unsigned size = op->to.lane;
	bool to_signed = op_has(op, SIGNED) && !op_has(op, TO_UNSIGNED);
	int64_t most = (int64_t)(size_mask(size) >> to_signed), least = to_signed ? ~most : 0;
	int64_t exact = (int64_t)value.bits;

	if (size == 8 || value.unknown)
		return VALUE_UNKNOWN;
	if (exact < 0 && op->a.lane == 8 && !op_has(op, SIGNED))
		return value_known(most);
	return value_known(CLAMP(exact, least, most));
}

static void compute_lane(struct cpu *cpu, struct lane *lane, unsigned i, struct vector *result)
{
	const struct op *op = lane->op;

	lane->c = source(cpu, op, op_has(op, READS_RESULT) ? op->to : op->c, i);

	struct value value = op->rule->compute(lane);

	if (op_has(op, ACCUMULATES))
		value = op_has(op, NEGATES) ? value_subtract(lane->c, value)
					    : value_add(lane->c, value);
	if (op_has(op, SATURATES))
		value = saturated(op, value);
	note_denormal(cpu, op, value, op->to.lane);
	lane_put(result, op->to.first + i, op->to.lane, value);
}

void execute_lanes(struct cpu *cpu, const struct op *op)
{
	struct vector result = cpu_blank(cpu, op, op->to);

	for (unsigned i = 0; i < op->to.lanes; i++) {
		struct lane lane = { op, .a = source(cpu, op, op->a, i),
				     .b = source(cpu, op, op->b, i) };

		compute_lane(cpu, &lane, i, &result);
	}
	cpu_write_vector(cpu, op->to, result);
}

void execute_pairs(struct cpu *cpu, const struct op *op)
{
	struct vector result = { 0 };

	for (unsigned i = 0; i < op->to.lanes; i++) {
		bool in_first = 2 * i < op->a.lanes;
		struct operand from = in_first ? op->a : op->b;
		unsigned even = in_first ? 2 * i : 2 * i - op->a.lanes;
		struct lane lane = { op, .a = source(cpu, op, from, even),
				     .b = source(cpu, op, from, even + 1) };

		compute_lane(cpu, &lane, i, &result);
	}
	cpu_write_vector(cpu, op->to, result);
}

void execute_across(struct cpu *cpu, const struct op *op)
{
	struct lane lane = { op, .a = source(cpu, op, op->a, 0) };

	for (unsigned i = 1; i < op->a.lanes; i++) {
		lane.b = source(cpu, op, op->a, i);
		lane.a = op->rule->compute(&lane);
	}
	cpu_write(cpu, op->to, lane.a);
}
