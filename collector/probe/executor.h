/* What an architecture gives to machine.c, which keeps the decoded code and runs the bursts. */
#pragma once

#include "collector/probe/machine.h"

#define MAX_INSTRUCTION_LENGTH 15

/* Each architecture defines its register state and its decoded instruction. */
struct cpu;
struct op;

/* The first member of struct cpu. */
struct processor {
	uint64_t pc; /* while an instruction executes, that of the next: a branch overwrites it */
	struct memory *memory;
	struct burst *burst;
	struct step *step; /* being filled in; zeroed but for `instruction` */
	bool stopped;
	uint64_t loaded; /* by the step, if it is a scalar */
	uint64_t zero;	 /* stands for the registers that an instruction lacks */
};

/* The first member of struct op. */
struct decoded {
	struct instruction instruction;
	void (*execute)(struct cpu *cpu, const struct op *op);

	/* The rest is the machine's. */
	struct decoded *successors[2]; /* the last seen, by STEP_TAKEN */
	uint16_t telling[2];	       /* offsets of the registers that make its step's value */
	uint32_t checked;	       /* the epoch in which `bytes` last matched the process */
	uint8_t bytes[MAX_INSTRUCTION_LENGTH];
};

extern const size_t executor_cpu_size, executor_op_size;

/* The length of the instruction that starts these bytes, or 0 if none does. */
size_t executor_length(const uint8_t *bytes, size_t size);

/* Fills in a structure that is zeroed but for its pc. Returns false if the bytes are no valid
 * instruction. */
bool executor_decode(struct op *op, const uint8_t *bytes, size_t size);

/* Where struct cpu has the low 8 bytes of a general or vector register, by its number in the data
 * flow. For any other number, where it has 8 bytes that stay 0. */
size_t executor_register_offset(unsigned number);

/* Loads the registers; `pc`, `memory` and `burst` are set already. */
void executor_begin(struct cpu *cpu, const struct snapshot *snapshot);

/* Sets `registers` and `known` in a zeroed snapshot. */
void executor_end(const struct cpu *cpu, struct snapshot *after);

static inline void snapshot_set_register(struct snapshot *after, unsigned i, struct value value)
{
	if (value.unknown)
		return;
	after->registers[i] = value.bits;
	after->known |= 1u << i;
}

/* Adds a register to one of an instruction's lists, unless it is UNTRACKED, there already, or one
 * too many. */
#define UNTRACKED REGISTER_COUNT
#define INSTRUCTION_ADD(instruction, list, number)                                                 \
	register_list_add((instruction)->list, &(instruction)->n_##list,                           \
			  sizeof((instruction)->list), number)

static inline void register_list_add(uint8_t *list, uint8_t *n, size_t room, unsigned number)
{
	if (number != UNTRACKED && *n < room && !memchr(list, (int)number, *n))
		list[(*n)++] = number;
}

/* For any architecture's no-ops, and its instructions that end the burst with a fault. */
void execute_nothing(struct cpu *cpu, const struct op *op);
void execute_trap(struct cpu *cpu, const struct op *op);

/* Ends the burst at a system call. */
void processor_syscall(struct processor *processor, struct value number,
		       const struct value arguments[3]);

/* Ends the burst with this step, which is not carried out. */
static inline void processor_stop(struct processor *processor, enum burst_end why)
{
	processor->pc = processor->step->instruction->pc;
	processor->burst->end = why;
	processor->stopped = true;
}

/* Notes a STEP_LOAD or a STEP_STORE. Returns whether its address is known. */
static inline bool processor_access(struct processor *processor, enum step_flag kind,
				    struct value address, uint32_t size)
{
	struct step *step = processor->step;

	step->flags |= kind | (address.unknown ? STEP_ADDRESS_UNKNOWN : 0);
	step->size = size;
	if (address.unknown)
		return false;
	*(kind == STEP_LOAD ? &step->load_address : &step->store_address) = address.bits;
	return true;
}

static inline struct value processor_load(struct processor *processor, struct value address,
					  unsigned size)
{
	if (!processor_access(processor, STEP_LOAD, address, size))
		return (struct value){ 0, size_mask(size) };

	struct value value = memory_load_value(processor->memory, address.bits, size);

	processor->loaded = value.bits;
	return value;
}

/* A store to an unknown address is dropped. */
static inline void processor_store(struct processor *processor, struct value address,
				   struct value value, unsigned size)
{
	if (processor_access(processor, STEP_STORE, address, size))
		memory_store_value(processor->memory, address.bits, value, size);
}

static inline void processor_jump(struct processor *processor, struct value target)
{
	processor->step->flags |= STEP_TAKEN;
	if (target.unknown)
		processor_stop(processor, BURST_UNKNOWN_TARGET);
	else
		processor->pc = target.bits;
}

/* A conditional branch to the instruction's target, guessed if the condition is unknown. */
static inline void processor_branch(struct processor *processor, struct value condition)
{
	const struct instruction *instruction = processor->step->instruction;

	if (condition.unknown) {
		processor->step->flags |= STEP_GUESSED;
		condition.bits = instruction->target <= instruction->pc;
	}
	if (condition.bits)
		processor_jump(processor, value_known(instruction->target));
}
