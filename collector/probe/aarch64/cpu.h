/* The AArch64 registers, the decoded form of an instruction, and access to its operands. */
#pragma once

#include "collector/probe/executor.h"

#define WORD_SIZE 4
#define VECTOR_SIZE 16
#define MAX_OPERANDS 6
/* The top byte of a data address is a tag, which the CPU ignores. */
#define UNTAGGED (UINT64_MAX >> 8)

/* Places in cpu.registers. Up to the last vector, they are the data flow's numbers too. */
enum {
	FIRST_CALLEE_SAVED = 19,
	FRAME_POINTER = 29,
	LINK_REGISTER = 30,
	STACK_POINTER = 31,
	GENERAL_REGISTERS = 32,
	ALWAYS_ZERO = REGISTER_VECTOR + 32,
	DISCARDED, /* takes what is written to the zero register */
	THREAD_POINTER,
	IMMEDIATE, /* holds nothing: the value is op.immediate */
	PLACES,
};

/* A general register is a vector with one lane, so that most instructions need not tell. */
struct vector {
	struct value half[2];
};

/* Each is 0 or 1. */
struct flags {
	struct value negative, zero, carry, overflow;
};

struct cpu {
	struct processor processor;
	struct vector registers[PLACES];
	struct flags flags;
};

/* `lanes` lanes of `lane` bytes each, from lane `first` on. */
struct operand {
	uint8_t place, lane, lanes, first;
};

/* In the order of their encoding. */
enum shift {
	SHIFT_LEFT,
	SHIFT_RIGHT,
	SHIFT_RIGHT_SIGNED,
	SHIFT_ROTATE,
};

/* What is done to the last source register, or to an address's index, before it is used. */
struct modifier {
	uint8_t extend_from; /* bytes; 0 for no extension */
	bool is_signed;
	uint8_t shift, amount;
};

enum writeback {
	WRITEBACK_NONE,
	WRITEBACK_BEFORE,
	WRITEBACK_AFTER,
};

/* base + index + displacement; with WRITEBACK_AFTER the access is at the base alone. */
struct address {
	uint64_t displacement;
	uint8_t base, index, writeback;
};

struct op {
	struct decoded decoded;
	const char *name; /* the mnemonic */
	const struct rule *rule;
	uint64_t immediate;
	struct address address;
	uint32_t word;
	/* The results come first, and there is at least one. Missing sources are zero. */
	union {
		struct operand operands[MAX_OPERANDS];
		struct {
			struct operand to, a, b, c;
		};
	};
	uint8_t n_operands, n_results;
	uint8_t element; /* bytes in memory for each lane */
	struct modifier modifier;
	bool has_address : 1, sets_flags : 1;
	bool merges : 1; /* the lanes that are not written keep their values */
};

/* `count` bits of the instruction, from bit `lowest` up. */
static inline unsigned op_field(const struct op *op, unsigned lowest, unsigned count)
{
	return op->word >> lowest & low_bits(count);
}

/* Number 31 is the zero register. */
static inline struct operand general_operand(unsigned number, unsigned size)
{
	return (struct operand){ number == 31 ? ALWAYS_ZERO : number, size, 1, 0 };
}

static inline bool operand_is_vector(struct operand operand)
{
	return operand.place >= REGISTER_VECTOR && operand.place < ALWAYS_ZERO;
}

static inline struct value lane_get(const struct vector *vector, unsigned i, unsigned size)
{
	unsigned offset = i * size;

	return value_masked(value_right(vector->half[offset / 8], offset % 8 * 8), size_mask(size));
}

static inline void lane_put(struct vector *vector, unsigned i, unsigned size, struct value value)
{
	unsigned offset = i * size, shift = offset % 8 * 8;

	value_merge(&vector->half[offset / 8], value_left(value, shift), size_mask(size) << shift);
}

/* Lane `i`, zero-extended. An operand with one lane has that value in all. */
static inline struct value cpu_lane(const struct cpu *cpu, const struct op *op,
				    struct operand operand, unsigned i)
{
	if (operand.place == IMMEDIATE)
		return value_known(op->immediate);
	return lane_get(&cpu->registers[operand.place], operand.first + (operand.lanes > 1 ? i : 0),
			operand.lane);
}

static inline struct value cpu_read(const struct cpu *cpu, const struct op *op,
				    struct operand operand)
{
	return cpu_lane(cpu, op, operand, 0);
}

/* What a result starts from, before its lanes are put in. */
static inline struct vector cpu_blank(const struct cpu *cpu, const struct op *op, struct operand to)
{
	return op->merges ? cpu->registers[to.place] : (struct vector){ 0 };
}

static inline void cpu_write_vector(struct cpu *cpu, struct operand to, struct vector vector)
{
	if (to.place != DISCARDED && (vector.half[0].unknown || vector.half[1].unknown))
		cpu->processor.step->flags |= STEP_UNKNOWN;
	cpu->registers[to.place] = vector;
}

/* Writes a scalar, and clears the rest of the register. */
static inline void cpu_write(struct cpu *cpu, struct operand to, struct value value)
{
	cpu_write_vector(cpu, to, (struct vector){ { value_masked(value, size_mask(to.lane)) } });
}

static inline void cpu_set_flags(struct cpu *cpu, struct flags flags)
{
	if (flags.zero.unknown)
		cpu->processor.step->flags |= STEP_UNKNOWN;
	cpu->flags = flags;
}

/* From four bits in the order NZCV. */
static inline struct flags flags_of(struct value bits)
{
	return (struct flags){ value_bit(bits, 3), value_bit(bits, 2), value_bit(bits, 1),
			       value_bit(bits, 0) };
}

static inline struct value value_add(struct value a, struct value b)
{
	return value_carried(a.unknown | b.unknown, a.bits + b.bits);
}

static inline struct value value_subtract(struct value a, struct value b)
{
	return value_carried(a.unknown | b.unknown, a.bits - b.bits);
}

static inline struct value value_shifted(struct value value, enum shift shift, unsigned amount,
					 unsigned size)
{
	if (shift == SHIFT_LEFT)
		return value_left(value, amount);
	if (shift == SHIFT_RIGHT)
		return value_right(value, amount);
	if (shift == SHIFT_RIGHT_SIGNED)
		return value_right_signed(value, amount, size);
	return value_rotate_left(value, -amount, size);
}

static inline struct value value_modified(struct value value, struct modifier how, unsigned size)
{
	if (how.extend_from)
		value = how.is_signed ? value_signed(value, how.extend_from)
				      : value_masked(value, size_mask(how.extend_from));
	return value_masked(value_shifted(value, how.shift, how.amount, size), size_mask(size));
}

static inline uint64_t swap_neighbours(uint64_t bits, unsigned width)
{
	uint64_t lower = UINT64_MAX / (low_bits(width) + 2);

	return (bits & lower) << width | (bits >> width & lower);
}

/* Reverses the order of the groups of `group` bits within each `container` bits. */
static inline struct value value_swap_groups(struct value value, unsigned group, unsigned container)
{
	for (; group < container && group < 64; group *= 2)
		value = (struct value){ swap_neighbours(value.bits, group),
					swap_neighbours(value.unknown, group) };
	return value;
}

/* Whether the four-bit condition code holds: 0, 1 or unknown. */
struct value cpu_condition(const struct cpu *cpu, unsigned code);

/* Sets the flags of a conditional comparison: `compared` if its condition holds. */
void cpu_set_flags_if(struct cpu *cpu, const struct op *op, struct flags compared);
