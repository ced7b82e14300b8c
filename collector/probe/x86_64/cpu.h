/* The x86-64 registers, the decoded form of an instruction, and access to its operands. */
#pragma once

#include "collector/probe/executor.h"
#include "collector/x86_64/registers.h"

/* Places in cpu.registers. The general registers come first. */
enum {
	GENERAL_REGISTERS = 16,
	ALWAYS_ZERO = GENERAL_REGISTERS, /* stands for the parts that an address lacks */
	FS_BASE,
	GS_BASE,
	K0,
	SCALAR_REGISTERS = K0 + 8,
};

/* Bit numbers in RFLAGS. */
enum {
	CF = 0,
	PF = 2,
	AF = 4,
	ZF = 6,
	SF = 7,
	DF = 10,
	OF = 11,
};

#define FLAG(n) (1u << (n))
#define STATUS_FLAGS (FLAG(CF) | FLAG(PF) | FLAG(AF) | FLAG(ZF) | FLAG(SF) | FLAG(OF))
#define XMM_SIZE 16
#define ZMM_SIZE 64

struct vector {
	uint8_t bytes[ZMM_SIZE], unknown[ZMM_SIZE];
};

struct cpu {
	struct processor processor;
	struct value registers[SCALAR_REGISTERS];
	struct value flags;
	struct vector vectors[32];
};

enum operand_kind {
	OPERAND_ZERO, /* none, or one whose value cannot matter */
	OPERAND_REGISTER,
	OPERAND_HIGH_BYTE,
	OPERAND_MEMORY,
	OPERAND_IMMEDIATE,
	OPERAND_VECTOR,
};

struct operand {
	uint8_t kind, number;
	uint16_t size;
};

enum repeat {
	REPEAT_ONCE,
	REPEAT_WHILE_EQUAL, /* also the plain `rep` */
	REPEAT_WHILE_UNEQUAL,
};

struct op {
	struct decoded decoded;
	const struct family *family;
	uint64_t immediate, displacement;
	/* `to` is the first operand, and `a` and `b` are the last two, so that `add rax, rbx` and
	 * `vpaddb ymm0, ymm1, ymm2` both mean to = a + b. A vector instruction's immediate and
	 * selector are not among them. */
	struct operand to, a, b;
	uint8_t base, index, scale, segment;
	uint8_t variant;	   /* from the rule */
	uint8_t lane, source_lane; /* in bytes */
	uint8_t lanes;
	uint8_t width;	  /* of the widest vector */
	uint8_t mask;	  /* the number of the write mask; 0 for none */
	uint8_t selector; /* the vector that steers a variable blend */
	uint8_t repeat;
	bool short_address : 1, has_immediate : 1, one_operand : 1;
	bool zeroing : 1, broadcast : 1, keeps_upper : 1;
	uint16_t written_registers, written_flags; /* as bit sets */
};

static inline struct value cpu_address_with(const struct cpu *cpu, const struct op *op,
					    struct value index)
{
	struct value base = cpu->registers[op->base], segment = cpu->registers[op->segment];
	struct value offset = value_carried(base.unknown | index.unknown,
					    base.bits + index.bits * op->scale + op->displacement);

	if (op->short_address)
		offset = value_masked(offset, UINT32_MAX);
	return (struct value){ offset.bits + segment.bits, offset.unknown | segment.unknown };
}

static inline struct value cpu_address(const struct cpu *cpu, const struct op *op)
{
	return cpu_address_with(cpu, op, cpu->registers[op->index]);
}

static inline struct value cpu_get(const struct cpu *cpu, unsigned number, unsigned size)
{
	return value_masked(cpu->registers[number], size_mask(size));
}

/* As the CPU does it: 4 bytes clear the upper half, and fewer keep the rest. */
static inline void cpu_set(struct cpu *cpu, unsigned number, unsigned size, struct value value)
{
	if (size >= 4)
		cpu->registers[number] = value_masked(value, size_mask(size));
	else
		value_merge(&cpu->registers[number], value, size_mask(size));
}

static inline void cpu_note_result(struct cpu *cpu, uint64_t unknown)
{
	if (unknown)
		cpu->processor.step->flags |= STEP_UNKNOWN;
}

/* Any operand but a vector, zero-extended. An immediate keeps the extension of its encoding. */
static inline __attribute__((always_inline)) struct value
cpu_read(struct cpu *cpu, const struct op *op, struct operand operand)
{
	if (operand.kind == OPERAND_REGISTER)
		return cpu_get(cpu, operand.number, operand.size);
	if (operand.kind == OPERAND_IMMEDIATE)
		return value_known(op->immediate);
	if (operand.kind == OPERAND_MEMORY)
		return processor_load(&cpu->processor, cpu_address(cpu, op), operand.size);
	if (operand.kind == OPERAND_HIGH_BYTE)
		return value_right(cpu_get(cpu, operand.number, 2), 8);
	return value_known(0);
}

static inline __attribute__((always_inline)) void
cpu_write(struct cpu *cpu, const struct op *op, struct operand operand, struct value value)
{
	cpu_note_result(cpu, value.unknown & size_mask(operand.size));
	if (operand.kind == OPERAND_REGISTER)
		cpu_set(cpu, operand.number, operand.size, value);
	else if (operand.kind == OPERAND_MEMORY)
		processor_store(&cpu->processor, cpu_address(cpu, op), value, operand.size);
	else if (operand.kind == OPERAND_HIGH_BYTE)
		value_merge(&cpu->registers[operand.number], value_left(value, 8), 0xff00);
}

/* Replaces the flags in `which`. */
static inline void cpu_set_flags(struct cpu *cpu, unsigned which, struct value flags)
{
	value_merge(&cpu->flags, flags, which);
}

/* A truth value moved to a flag's place. */
static inline struct value as_flag(struct value truth, unsigned flag)
{
	return value_left(truth, flag);
}

/* Sets ZF and CF to two truth values, and clears the other status flags. */
static inline void cpu_set_zero_and_carry(struct cpu *cpu, struct value zero, struct value carry)
{
	cpu_note_result(cpu, zero.unknown);
	cpu_set_flags(cpu, STATUS_FLAGS, value_xor(as_flag(zero, ZF), as_flag(carry, CF)));
}

/* ZF, SF and PF of a result that is cut to `size`. AF, which compilers do not use, is unknown. */
static inline struct value result_flags(struct value result, unsigned size)
{
	struct value parity = { !__builtin_parity(result.bits & 0xff),
				(result.unknown & 0xff) != 0 };
	struct value flags = value_xor(as_flag(value_is_zero(result), ZF),
				       as_flag(value_bit(result, 8 * size - 1), SF));

	flags.unknown |= FLAG(AF);
	return value_xor(flags, as_flag(parity, PF));
}

/* Returns a - b, and sets the status flags. */
struct value cpu_subtract(struct cpu *cpu, struct value a, struct value b, unsigned size);

/* Makes everything that the instruction writes unknown, and notes its access. */
void execute_unknown(struct cpu *cpu, const struct op *op);

/* Makes the first `n` vector registers unknown. */
void cpu_forget_vectors(struct cpu *cpu, unsigned n);
