/* The look-ahead interpreter: what each architecture implements. It turns a snapshot into a trace
 * of the instructions to come, and counts nothing itself. */
#pragma once

#include "collector/probe/memory.h"

/* What an instruction mostly does. A load or store that only moves data is OP_MOVE. */
enum operation {
	OP_NOTHING, /* no-ops and hints */
	OP_MOVE,
	OP_INTEGER, /* add, logic, shift, bit count, address arithmetic; on vectors too */
	OP_COMPARE,
	OP_SELECT, /* conditional move, set or blend */
	OP_MULTIPLY,
	OP_DIVIDE,
	OP_FLOAT_ADD,	   /* with minimum and maximum */
	OP_FLOAT_MULTIPLY, /* with fused multiply-add */
	OP_FLOAT_DIVIDE,
	OP_SQUARE_ROOT,
	OP_CONVERT,
	OP_SHUFFLE,
	OP_GATHER, /* or scatter */
	OP_CRYPTO, /* AES, SHA, CRC, carry-less multiply */
	OP_X87,
	OP_STRING, /* rep movs and its kin: one step, whose accesses have the whole size */
	OP_PREFETCH,
	OP_FENCE,
	OP_PAUSE,
	OP_MICROCODED, /* cpuid, rdtsc, rdrand, fsin, fprem, loop, ldmxcsr and the like */
	OP_BRANCH,     /* conditional */
	OP_JUMP,
	OP_CALL,
	OP_RETURN,
	OP_SYSCALL,
	OP_COUNT,
};

enum instruction_flag {
	INSTRUCTION_INDIRECT = 1, /* a jump or call through a register or memory */
	INSTRUCTION_ATOMIC = 2,
	INSTRUCTION_FRAME = 4, /* push, pop, call, return, or addressed from the stack pointer */
	INSTRUCTION_FRAME_POINTER = 8,	/* addressed from the frame pointer plus a constant */
	INSTRUCTION_FIXED_ADDRESS = 16, /* pc-relative, absolute or thread-local */
	INSTRUCTION_STREAMING = 32,	/* a non-temporal access */
	INSTRUCTION_ADVANCES = 64, /* moves its own address on, in a register that is no output */
};

/* Registers as the data flow sees them: 0-31 general by DWARF number, 32-63 vector, 64-71 mask,
 * 72 the flags, 73 the x87 stack. */
enum {
	REGISTER_VECTOR = 32,
	REGISTER_MASK = 64,
	REGISTER_FLAGS = 72,
	REGISTER_X87 = 73,
	REGISTER_COUNT = 74,
};

/* What is the same each time that an instruction runs. */
struct instruction {
	uint64_t pc;
	uint32_t number; /* from 0, in the order of first decoding by this machine */
	uint8_t length;
	uint8_t operation;
	uint8_t flags;
	uint8_t vector_bytes; /* of a packed operation; 0 for a scalar one */
	/* True dependencies only: none for a zeroing idiom or for the upper lanes that a scalar
	 * load or conversion merges, and no stack pointer for push, pop, call and return. */
	uint8_t n_inputs, inputs[5];
	uint8_t n_address_inputs, address_inputs[2]; /* of a real access; lea has inputs */
	uint8_t n_outputs, outputs[3];
	uint64_t target; /* of a direct branch, jump or call */
};

enum step_flag {
	STEP_TAKEN = 1,
	STEP_GUESSED = 2,  /* the condition was unknown: backward is taken, forward is not */
	STEP_DENORMAL = 4, /* floating-point arithmetic had a denormal operand or result */
	STEP_UNKNOWN = 8,  /* the result is unknown */
	STEP_LOAD = 16,
	STEP_STORE = 32,
	STEP_ADDRESS_UNKNOWN = 64,
};

struct step {
	const struct instruction *instruction;
	uint64_t load_address, store_address; /* of a gather or scatter: the first lane's */
	uint64_t value;			      /* the divisor of an integer division, if known */
	uint32_t size;			      /* of the load and of the store */
	uint8_t flags;
};

enum burst_end {
	BURST_FULL,
	BURST_SYSCALL, /* the last step, which is not carried out */
	BURST_UNKNOWN_TARGET,
	BURST_MEMORY_SPENT,
	BURST_FAULT, /* code that cannot be read or decoded, or a trap */
};

struct burst {
	struct step *steps; /* the caller's */
	/* The caller's too, or NULL. Each step gets a number that is the same whenever its
	 * instruction works on the same values. */
	uint64_t *values;
	size_t room, n;
	enum burst_end end;
	long syscall;		       /* for BURST_SYSCALL; -1 if unknown */
	uint64_t syscall_arguments[3]; /* 0 where unknown */
	struct snapshot after;	       /* `pc`, `registers` and `known` when it ended */
};

enum {
	MACHINE_ROOM = 61440, /* decoded instructions; a burst ends at a new one past that */
};

/* One address space's decoded code. Its instructions live as long as it does. */
struct machine;

struct machine *machine_new(void);
/* Accepts NULL. */
void machine_free(struct machine *machine);

/* How many instructions it holds: their numbers are below this. */
size_t machine_size(const struct machine *machine);

/* Interprets from the snapshot until the burst is full or cannot go on. If the snapshot was taken
 * inside a system call, the call's result is unknown. */
void machine_run(struct machine *machine, const struct snapshot *snapshot, struct memory *memory,
		 struct burst *burst);

/* The instruction that starts at `pc`, or NULL. */
const struct instruction *machine_instruction(struct machine *machine, struct memory *memory,
					      uint64_t pc);

/* The instruction that ends at `pc`, or NULL if that cannot be told. */
const struct instruction *machine_previous(struct machine *machine, struct memory *memory,
					   uint64_t pc);
