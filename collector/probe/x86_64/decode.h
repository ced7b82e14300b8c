/* What the two halves of decoding share: decode.c prepares execution, flow.c the description. */
#pragma once

#include "collector/probe/x86_64/rules.h"

struct decoding {
	ZydisDecodedInstruction instruction;
	ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
	/* Those that became op.to, op.a and op.b, or NULL. */
	const ZydisDecodedOperand *to, *a, *b;
	bool ignores_sources; /* an idiom such as `xor eax, eax` */
};

/* A general, mask or vector register as an operand; OPERAND_ZERO for any other. */
struct operand decode_register(ZydisRegister name);

/* Fills in the flags, inputs and outputs of an instruction whose operands are decoded. */
void flow_describe(struct op *op, const struct decoding *decoding);
