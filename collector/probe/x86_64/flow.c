/* Describes an instruction for the counts: how it addresses memory, and what it depends on. */
#include <glib.h>

#include "collector/probe/x86_64/decode.h"

static unsigned flow_number(ZydisRegister name)
{
	struct operand operand = decode_register(name);
	ZydisRegisterClass class = ZydisRegisterGetClass(name);

	if (class == ZYDIS_REGCLASS_X87 || class == ZYDIS_REGCLASS_MMX)
		return REGISTER_X87;
	if (operand.kind == OPERAND_ZERO)
		return UNTRACKED;
	if (operand.kind == OPERAND_VECTOR)
		return REGISTER_VECTOR + operand.number;
	return operand.number >= K0 ? REGISTER_MASK + operand.number - K0 : operand.number;
}

static bool is_input(const struct op *op, const struct decoding *decoding,
		     const ZydisDecodedOperand *operand)
{
	unsigned traits = op->family->traits;
	bool destination = operand == decoding->to;

	if (operand->encoding == ZYDIS_OPERAND_ENCODING_MASK)
		return op->mask;
	if (destination && op->mask && !op->zeroing && op->to.kind == OPERAND_VECTOR)
		return !(traits & TRAIT_APPLIES_MASK) ||
		       operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ;
	if (decoding->ignores_sources || (operand == decoding->a && traits & TRAIT_UPPER_FROM_A))
		return false;
	if (operand == decoding->a && traits & TRAIT_READS_A)
		return true;
	/* What is written only sometimes otherwise keeps its value. */
	return operand->actions & (ZYDIS_OPERAND_ACTION_MASK_READ | ZYDIS_OPERAND_ACTION_CONDWRITE);
}

static void describe_register(struct op *op, const struct decoding *decoding,
			      const ZydisDecodedOperand *operand)
{
	struct instruction *instruction = &op->decoded.instruction;
	unsigned number = flow_number(operand->reg.value);

	if (number == RSP && operand->visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN &&
	    op->family->traits & TRAIT_MOVES_STACK)
		return;
	if (is_input(op, decoding, operand))
		INSTRUCTION_ADD(instruction, inputs, number);
	if (!(operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE))
		return;
	INSTRUCTION_ADD(instruction, outputs, number);
	if (number < GENERAL_REGISTERS)
		op->written_registers |= 1u << number;
}

static void describe_memory(struct op *op, const ZydisDecodedOperand *operand)
{
	struct instruction *instruction = &op->decoded.instruction;
	unsigned base = flow_number(operand->mem.base), index = flow_number(operand->mem.index);

	if (op->family->traits & TRAIT_NO_ACCESS) {
		INSTRUCTION_ADD(instruction, inputs, base);
		INSTRUCTION_ADD(instruction, inputs, index);
		return;
	}
	if (operand->visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN &&
	    op->family->traits & TRAIT_MOVES_STACK) {
		instruction->flags |= INSTRUCTION_FRAME;
		return;
	}
	INSTRUCTION_ADD(instruction, address_inputs, base);
	INSTRUCTION_ADD(instruction, address_inputs, index);
	if (base == RSP)
		instruction->flags |= INSTRUCTION_FRAME;
	if (base == RBP && index == UNTRACKED)
		instruction->flags |= INSTRUCTION_FRAME_POINTER;
	if (index == UNTRACKED && (base == UNTRACKED || op->segment != ALWAYS_ZERO))
		instruction->flags |= INSTRUCTION_FIXED_ADDRESS;
	/* execute_unknown() takes the direction of the access from here. */
	if (op->decoded.execute == execute_unknown)
		op->variant = operand->actions;
}

static void describe_flags(struct op *op, const ZydisAccessedFlags *flags)
{
	struct instruction *instruction = &op->decoded.instruction;

	op->written_flags =
		(flags->modified | flags->set_0 | flags->set_1 | flags->undefined) & STATUS_FLAGS;
	if (flags->tested & STATUS_FLAGS)
		INSTRUCTION_ADD(instruction, inputs, REGISTER_FLAGS);
	if (op->written_flags)
		INSTRUCTION_ADD(instruction, outputs, REGISTER_FLAGS);
}

void flow_describe(struct op *op, const struct decoding *decoding)
{
	const ZydisDecodedInstruction *decoded = &decoding->instruction;
	struct instruction *instruction = &op->decoded.instruction;
	bool has_memory = op->to.kind == OPERAND_MEMORY || op->b.kind == OPERAND_MEMORY;

	if (instruction->operation == OP_NOTHING)
		return;
	for (size_t i = 0; i < decoded->operand_count; i++) {
		if (decoding->operands[i].type == ZYDIS_OPERAND_TYPE_REGISTER)
			describe_register(op, decoding, &decoding->operands[i]);
		else if (decoding->operands[i].type == ZYDIS_OPERAND_TYPE_MEMORY)
			describe_memory(op, &decoding->operands[i]);
	}
	if (decoded->cpu_flags)
		describe_flags(op, decoded->cpu_flags);
	if (decoded->attributes & ZYDIS_ATTRIB_HAS_LOCK ||
	    (decoded->mnemonic == ZYDIS_MNEMONIC_XCHG && has_memory))
		instruction->flags |= INSTRUCTION_ATOMIC;
	if ((instruction->operation == OP_JUMP || instruction->operation == OP_CALL) &&
	    !op->has_immediate)
		instruction->flags |= INSTRUCTION_INDIRECT;
	if (op->family->traits & TRAIT_STREAMING)
		instruction->flags |= INSTRUCTION_STREAMING;
}
