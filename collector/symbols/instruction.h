/* As much of a machine instruction as it takes to follow calls and to recognise a function. */
#pragma once

#include "collector/symbols/module.h"

enum instruction_kind {
	INSTRUCTION_OTHER,
	INSTRUCTION_PADDING,
	INSTRUCTION_CALL,
	INSTRUCTION_JUMP, /* conditional or not */
};

/* Start one zeroed but for `module` and `end`, which is then where to begin. */
struct code_reader {
	const struct module *module;
	uint64_t end; /* of the instruction that was read last, which the rest describes */
	enum instruction_kind kind;
	uint64_t target;  /* of a direct call or jump; else 0 */
	uint64_t address; /* the fixed one that it computes or goes through; else 0 */
	uint64_t shape;	  /* a hash of all of it that does not depend on addresses */

	/* AArch64 builds an address from a page in a register and an offset. */
	uint64_t pages[32];
};

/* Moves to the next instruction. Returns false if there is no valid one. */
bool code_reader_next(struct code_reader *reader);
