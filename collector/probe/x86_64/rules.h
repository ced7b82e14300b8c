/* The tables that say how each mnemonic is executed. One without a rule has unknown results. */
#pragma once

#include <Zydis/Zydis.h>

#include "collector/probe/x86_64/cpu.h"

enum trait {
	TRAIT_SCALAR = 1,	    /* one lane of a vector register */
	TRAIT_IDIOM = 2,	    /* with equal sources, the result does not depend on them */
	TRAIT_UPPER_FROM_A = 4,	    /* `a` gives only the lanes that are not computed */
	TRAIT_READS_A = 8,	    /* `a` is an input even where it is the destination */
	TRAIT_FLAGS_ONLY = 16,	    /* the first operand is not written */
	TRAIT_APPLIES_MASK = 32,    /* the computation, not the write, uses the write mask */
	TRAIT_NO_ACCESS = 64,	    /* a memory operand is neither read nor written */
	TRAIT_STREAMING = 128,	    /* non-temporal */
	TRAIT_MOVES_STACK = 256,    /* push, pop, call and return */
	TRAIT_TRUTH_TABLE = 512,    /* the immediate tells which sources matter */
	TRAIT_JOINS_SOURCES = 1024, /* each source gives half of the lanes */
};

/* What a vector computation works on. `result` starts as known zeros. */
struct vector_work {
	struct cpu *cpu;
	const struct op *op;
	const struct vector *a, *b;
	struct vector result;
};

/* Instructions that share their code: `execute`, or else `compute` inside execute_vector(). */
struct family {
	void (*execute)(struct cpu *cpu, const struct op *op);
	void (*compute)(struct vector_work *work);
	uint8_t operation;
	uint16_t traits;
};

struct rule {
	const struct family *family; /* NULL ends a table */
	uint16_t mnemonics[2];
	uint8_t variant;     /* the family's to interpret */
	uint8_t lane;	     /* bytes in a lane of the result; 0 for the first operand's size */
	uint8_t source_lane; /* 0 for the same */
};

#define EXECUTES(function, class, ...)                                                             \
	{                                                                                          \
		.execute = (function), .operation = (class), __VA_ARGS__                           \
	}
#define COMPUTES(function, class, ...)                                                             \
	{                                                                                          \
		.compute = (function), .operation = (class), __VA_ARGS__                           \
	}

/* After the family come variant, lane and source lane, as far as they are needed. */
#define RULE(name, kin, ...)                                                                       \
	{                                                                                          \
		.family = &(kin), { ZYDIS_MNEMONIC_##name }, __VA_ARGS__                           \
	}
/* A legacy instruction and its VEX and EVEX forms. */
#define SSE(name, kin, ...)                                                                        \
	{                                                                                          \
		.family = &(kin), { ZYDIS_MNEMONIC_##name, ZYDIS_MNEMONIC_V##name }, __VA_ARGS__   \
	}

/* Rules for a stem with each of several suffixes, which give the lane. `form` is RULE or SSE. */
#define BW(form, stem, kin, variant) form(stem##B, kin, variant, 1), form(stem##W, kin, variant, 2)
#define DQ(form, stem, kin, variant) form(stem##D, kin, variant, 4), form(stem##Q, kin, variant, 8)
#define BWDQ(form, stem, kin, variant) BW(form, stem, kin, variant), DQ(form, stem, kin, variant)
#define SD(form, stem, kin, variant) form(stem##S, kin, variant, 4), form(stem##D, kin, variant, 8)

extern const struct rule integer_rules[], bit_rules[], control_rules[], system_rules[],
	mask_rules[], move_rules[], packed_rules[], shuffle_rules[], float_rules[], convert_rules[],
	text_rules[];

/* The rule for movs, cmps, stos, lods or scas, whose mnemonics clash with SSE's. */
const struct rule *string_rule(uint8_t opcode);

/* Reads the sources, calls the family's `compute`, and writes the result under the mask. */
void execute_vector(struct cpu *cpu, const struct op *op);
