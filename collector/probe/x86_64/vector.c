/* What all vector instructions share: reading the sources, masking, and writing the result. */
#include "collector/probe/x86_64/vector.h"

#include <glib.h>

static const struct vector zeros;

static void load_vector(struct cpu *cpu, const struct op *op, unsigned size, struct vector *to)
{
	struct value address = cpu_address(cpu, op);

	if (processor_access(&cpu->processor, STEP_LOAD, address, size))
		memory_load_bits(cpu->processor.memory, address.bits, to->bytes, to->unknown, size);
	else
		memset(to->unknown, 0xff, size);
	for (unsigned i = 1; op->broadcast && i < op->width / size; i++)
		lane_put(to, i, size, lane_get(to, 0, size));
}

const struct vector *vector_read(struct cpu *cpu, const struct op *op, struct operand operand,
				 struct vector *scratch)
{
	if (operand.kind == OPERAND_VECTOR)
		return &cpu->vectors[operand.number];
	if (operand.kind == OPERAND_ZERO)
		return &zeros;
	*scratch = zeros;
	if (operand.kind == OPERAND_MEMORY)
		load_vector(cpu, op, operand.size, scratch);
	else
		lane_put(scratch, 0, 8, cpu_read(cpu, op, operand));
	return scratch;
}

static void note_result(struct cpu *cpu, const struct op *op, const struct vector *value)
{
	uint64_t unknown = 0;

	if (op->family->traits & TRAIT_SCALAR)
		unknown = lane_get(value, 0, op->lane).unknown;
	else
		for (unsigned i = 0; i < op->to.size / 8u; i++)
			unknown |= lane_get(value, i, 8).unknown;
	cpu_note_result(cpu, unknown);
}

void vector_write_register(struct cpu *cpu, const struct op *op, const struct vector *value)
{
	struct vector *to = &cpu->vectors[op->to.number];

	note_result(cpu, op, value);
	if (op->keeps_upper)
		vector_copy(to, 0, value, 0, XMM_SIZE);
	else
		*to = *value;
}

void vector_store_lanes(struct cpu *cpu, const struct op *op, const struct vector *value,
			struct value mask)
{
	struct memory *memory = cpu->processor.memory;
	struct value address = cpu_address(cpu, op);
	unsigned size = op->to.size, lane = op->lane;

	note_result(cpu, op, value);
	if (!processor_access(&cpu->processor, STEP_STORE, address, size))
		return;
	if (value_ones(mask) == UINT64_MAX) {
		memory_store_bits(memory, address.bits, value->bytes, value->unknown, size);
		return;
	}
	for (unsigned i = 0; i < size / lane; i++) {
		struct value chosen = value_bit(mask, i);

		if (chosen.bits || chosen.unknown)
			memory_store_value(
				memory, address.bits + i * lane,
				chosen.unknown ? VALUE_UNKNOWN : lane_get(value, i, lane), lane);
	}
}

struct value vector_signs(const struct op *op, const struct vector *vector)
{
	struct value signs = value_known(0);

	for (unsigned i = 0; i < op->lanes; i++)
		signs = value_xor(signs, value_left(lane_sign(vector, i, op->lane), i));
	return signs;
}

void work_split_pairs(struct vector_work *work, struct vector *even, struct vector *odd)
{
	unsigned size = work->op->lane, half = 8 / size;

	for (unsigned i = 0; i < work->op->lanes; i++) {
		const struct vector *from = i / half % 2 ? work->b : work->a;
		unsigned pair = i / (2 * half) * half + i % half;

		lane_put(even, i, size, lane_get(from, 2 * pair, size));
		lane_put(odd, i, size, lane_get(from, 2 * pair + 1, size));
	}
	work->a = even;
	work->b = odd;
}

static void apply_mask(struct vector_work *work, struct value mask)
{
	const struct op *op = work->op;
	const struct vector *kept = op->zeroing ? &zeros : work_destination(work);

	for (unsigned i = 0; i < MIN(op->lanes, op->to.size / op->lane); i++)
		lane_put(&work->result, i, op->lane,
			 value_select(value_bit(mask, i), lane_get(&work->result, i, op->lane),
				      lane_get(kept, i, op->lane)));
}

void execute_vector(struct cpu *cpu, const struct op *op)
{
	struct vector scratch_a, scratch_b;
	struct vector_work work;
	unsigned traits = op->family->traits;

	work.cpu = cpu;
	work.op = op;
	work.a = vector_read(cpu, op, op->a, &scratch_a);
	work.b = vector_read(cpu, op, op->b, &scratch_b);
	work.result = zeros;
	op->family->compute(&work);
	if (traits & TRAIT_FLAGS_ONLY)
		return;
	if (op->to.kind == OPERAND_MEMORY) {
		vector_store_lanes(cpu, op, &work.result, write_mask(cpu, op));
	} else if (op->to.kind == OPERAND_VECTOR) {
		if (op->mask && !(traits & TRAIT_APPLIES_MASK))
			apply_mask(&work, write_mask(cpu, op));
		vector_write_register(cpu, op, &work.result);
	} else {
		cpu_write(cpu, op, op->to,
			  value_and(lane_get(&work.result, 0, 8), write_mask(cpu, op)));
	}
}
