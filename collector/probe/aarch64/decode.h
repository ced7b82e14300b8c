/* The readers of an instruction's operands. Each takes an op whose `word` and pc are set, adds the
 * operands in the order in which they are written, and returns the mnemonic, or NULL if the word is
 * not one of its own. */
#pragma once

#include "collector/probe/aarch64/cpu.h"

/* Armv8.0. */
const char *decode_with_capstone(struct op *op);

/* That, and the later additions. */
const char *decode_operands(struct op *op);

static inline void op_add_operand(struct op *op, struct operand operand)
{
	if (op->n_operands < MAX_OPERANDS)
		op->operands[op->n_operands++] = operand;
}
