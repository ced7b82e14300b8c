/* Lanes of vectors. A lane has 1, 2, 4 or 8 bytes. */
#pragma once

#include "collector/probe/x86_64/rules.h"

static inline struct value lane_get(const struct vector *vector, unsigned i, unsigned size)
{
	return (struct value){ word_get(vector->bytes + i * size, size),
			       word_get(vector->unknown + i * size, size) };
}

static inline void lane_put(struct vector *vector, unsigned i, unsigned size, struct value value)
{
	word_put(vector->bytes + i * size, value.bits, size);
	word_put(vector->unknown + i * size, value.unknown, size);
}

static inline struct value lane_sign(const struct vector *vector, unsigned i, unsigned size)
{
	return value_bit(lane_get(vector, i * size + size - 1, 1), 7);
}

static inline void vector_copy(struct vector *to, unsigned to_offset, const struct vector *from,
			       unsigned from_offset, unsigned size)
{
	memcpy(to->bytes + to_offset, from->bytes + from_offset, size);
	memcpy(to->unknown + to_offset, from->unknown + from_offset, size);
}

/* A bit for each lane that the instruction may write. */
static inline struct value write_mask(const struct cpu *cpu, const struct op *op)
{
	return op->mask ? cpu->registers[K0 + op->mask] : value_known(UINT64_MAX);
}

/* The destination register before the instruction. */
static inline const struct vector *work_destination(const struct vector_work *work)
{
	return &work->cpu->vectors[work->op->to.number];
}

/* The outcome of a comparison: a lane of ones or zeros in a vector, or else one bit. */
static inline void work_put_truth(struct vector_work *work, unsigned i, struct value truth)
{
	if (work->op->to.kind == OPERAND_VECTOR) {
		lane_put(&work->result, i, work->op->lane,
			 (struct value){ -truth.bits, -truth.unknown });
	} else {
		work->result.bytes[i / 8] |= truth.bits << i % 8;
		work->result.unknown[i / 8] |= truth.unknown << i % 8;
	}
}

/* A scalar instruction passes on the other lanes of one source. */
static inline void work_keep_other_lanes(struct vector_work *work, const struct vector *from)
{
	if (work->op->family->traits & TRAIT_SCALAR && work->op->to.kind == OPERAND_VECTOR)
		vector_copy(&work->result, 0, from, 0, XMM_SIZE);
}

/* The operand's register, or `scratch` filled with its value. */
const struct vector *vector_read(struct cpu *cpu, const struct op *op, struct operand operand,
				 struct vector *scratch);

/* Writes the destination register whole. `value` has zeros beyond the result. */
void vector_write_register(struct cpu *cpu, const struct op *op, const struct vector *value);

/* Writes to the memory operand the lanes whose bit is set in `mask`. */
void vector_store_lanes(struct cpu *cpu, const struct op *op, const struct vector *value,
			struct value mask);

/* A bit for the sign of each of the instruction's lanes. */
struct value vector_signs(const struct op *op, const struct vector *vector);

/* For a horizontal instruction: makes `a` and `b` the first and the second of each pair. */
void work_split_pairs(struct vector_work *work, struct vector *even, struct vector *odd);
