/* Instructions that move lanes about. */
#include <glib.h>

#include "collector/probe/aarch64/rules.h"

enum {
	ZIP,
	UNZIP,
	TRANSPOSE,
	EXTRACT,
};

/* The lane that goes to place `i`, counting through `a` and on into `b`. */
static unsigned origin(const struct op *op, unsigned i)
{
	unsigned n = op->to.lanes, second = op_field(op, 14, 1);

	switch (op->rule->variant) {
	case ZIP:
		return i % 2 * n + i / 2 + second * n / 2;
	case UNZIP:
		return 2 * i + second;
	case TRANSPOSE:
		return i % 2 * n + i / 2 * 2 + second;
	default:
		return i + op->immediate;
	}
}

static void permute(struct cpu *cpu, const struct op *op)
{
	struct vector result = { 0 };
	unsigned n = op->to.lanes;

	for (unsigned i = 0; i < n; i++) {
		unsigned from = origin(op, i);

		lane_put(&result, i, op->to.lane,
			 cpu_lane(cpu, op, from < n ? op->a : op->b, from % n));
	}
	cpu_write_vector(cpu, op->to, result);
}

/* The table's registers lie between the result and the indexes. */
static void look_up(struct cpu *cpu, const struct op *op)
{
	struct operand indexes = op->operands[op->n_operands - 1];
	unsigned table_size = (op->n_operands - 2) * VECTOR_SIZE;
	struct vector result = { 0 };

	for (unsigned i = 0; i < op->to.lanes; i++) {
		struct value index = cpu_lane(cpu, op, indexes, i), found = value_known(0);

		if (index.unknown)
			found = VALUE_UNKNOWN;
		else if (index.bits < table_size)
			found = cpu_lane(cpu, op, op->operands[1 + index.bits / VECTOR_SIZE],
					 index.bits % VECTOR_SIZE);
		else if (op_has(op, READS_RESULT))
			found = cpu_lane(cpu, op, op->to, i);
		lane_put(&result, i, 1, found);
	}
	cpu_write_vector(cpu, op->to, result);
}

/* The variant is the size of the containers. A general register has bytes in them. */
static void reverse(struct cpu *cpu, const struct op *op)
{
	unsigned size = op->to.lane * op->to.lanes;
	unsigned group = operand_is_vector(op->to) ? op->to.lane : 1;
	unsigned container = MIN(op->rule->variant, size);
	struct vector result = { 0 };

	for (unsigned half = 0; 8 * half < size; half++)
		lane_put(&result, half, MIN(size, 8),
			 value_swap_groups(cpu->registers[op->a.place].half[half], 8 * group,
					   8 * container));
	cpu_write_vector(cpu, op->to, result);
}

const struct rule shuffle_rules[] = {
	RULE("zip1 zip2", permute, OP_SHUFFLE, 0, ZIP),
	RULE("uzp1 uzp2", permute, OP_SHUFFLE, 0, UNZIP),
	RULE("trn1 trn2", permute, OP_SHUFFLE, 0, TRANSPOSE),
	RULE("ext", permute, OP_SHUFFLE, 0, EXTRACT),
	RULE("tbl", look_up, OP_SHUFFLE),
	RULE("tbx", look_up, OP_SHUFFLE, READS_RESULT),
	RULE("rev16", reverse, OP_INTEGER, 0, 2),
	RULE("rev32", reverse, OP_INTEGER, 0, 4),
	RULE("rev rev64", reverse, OP_INTEGER, 0, 8),
	{ 0 },
};
