/* The tables that say what each mnemonic does. */
#pragma once

#include "collector/probe/aarch64/cpu.h"

enum trait {
	/* How the written operands map to `to`, `a`, `b` and `c`. */
	NO_RESULT = 1 << 0,
	FROM_ZERO = 1 << 1, /* `a` is left out, and is zero */
	READS_RESULT = 1 << 2,
	READS_FLAGS = 1 << 3,
	/* What happens to sources and results. */
	SIGNED = 1 << 4,
	NEGATES = 1 << 5, /* `b`, or a product, is inverted or subtracted */
	ROUNDS = 1 << 6,
	ACCUMULATES = 1 << 7 | READS_RESULT,
	SATURATES = 1 << 8,
	TO_UNSIGNED = 1 << 9,
	BITWISE = 1 << 10, /* the size of the lanes does not matter */
	/* Memory. */
	INTERLEAVES = 1 << 11,
	REPLICATES = 1 << 12,
	ATOMIC = 1 << 13,
	STREAMING = 1 << 14,
};

/* One lane's sources, extended to 64 bits. `c` is the old result with READS_RESULT. */
struct lane {
	const struct op *op;
	struct value a, b, c;
};

struct rule {
	const char *names; /* as Capstone spells them, with spaces between */
	void (*execute)(struct cpu *cpu, const struct op *op);
	uint8_t operation;
	uint16_t traits;
	uint8_t variant; /* means something to `execute` or `compute` alone */
	struct value (*compute)(const struct lane *lane);
	void (*prepare)(struct op *op); /* finishes the decoding; may be NULL */
};

/* Rows of a table. After the operation come the traits, the variant, or named members. */
#define RULE(list, function, ...)                                                                  \
	{                                                                                          \
		.names = (list), .execute = (function), __VA_ARGS__                                \
	}
#define LANES(list, function, ...) RULE(list, execute_lanes, __VA_ARGS__, .compute = (function))
#define PAIRS(list, function, ...) RULE(list, execute_pairs, __VA_ARGS__, .compute = (function))
#define ACROSS(list, function, ...) RULE(list, execute_across, __VA_ARGS__, .compute = (function))

/* Each ends with an empty rule. Where a mnemonic is in integer_rules and in another table, the
 * first serves general registers and the other vectors. */
extern const struct rule integer_rules[], control_rules[], transfer_rules[], packed_rules[],
	float_rules[], shuffle_rules[];

static inline bool op_has(const struct op *op, enum trait trait)
{
	return (op->rule->traits & trait) == trait;
}

/* These call `compute` for each lane, for each pair of neighbours, and to fold all lanes. */
void execute_lanes(struct cpu *cpu, const struct op *op);
void execute_pairs(struct cpu *cpu, const struct op *op);
void execute_across(struct cpu *cpu, const struct op *op);

/* Makes everything that the instruction writes unknown. */
void execute_unknown(struct cpu *cpu, const struct op *op);
