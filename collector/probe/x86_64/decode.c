/* From Zydis' description of an instruction to the compact form that is executed. */
#include "collector/probe/x86_64/decode.h"

#include <glib.h>
#include <pthread.h>

static ZydisDecoder decoder;
static const struct rule *rules[ZYDIS_MNEMONIC_MAX_VALUE + 1];
static pthread_once_t prepared = PTHREAD_ONCE_INIT;

static void prepare(void)
{
	static const struct rule *const tables[] = {
		integer_rules, bit_rules,     control_rules, system_rules,  mask_rules, move_rules,
		packed_rules,  shuffle_rules, float_rules,   convert_rules, text_rules,
	};

	ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
	ZydisDecoderEnableMode(&decoder, ZYDIS_DECODER_MODE_MPX, ZYAN_FALSE);
	for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
		for (const struct rule *rule = tables[i]; rule->family; rule++)
			rules[rule->mnemonics[0]] = rules[rule->mnemonics[1]] = rule;
}

size_t executor_length(const uint8_t *bytes, size_t size)
{
	ZydisDecodedInstruction instruction;

	pthread_once(&prepared, prepare);
	if (ZYAN_FAILED(ZydisDecoderDecodeInstruction(&decoder, NULL, bytes, size, &instruction)))
		return 0;
	return instruction.length;
}

struct operand decode_register(ZydisRegister name)
{
	static const uint8_t dwarf[] = { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI,
					 8,   9,   10,	11,  12,  13,  14,  15 };
	const ZydisMachineMode mode = ZYDIS_MACHINE_MODE_LONG_64;
	uint16_t size = ZydisRegisterGetWidth(mode, name) / 8;
	bool high = name >= ZYDIS_REGISTER_AH && name <= ZYDIS_REGISTER_BH;

	switch (ZydisRegisterGetClass(name)) {
	case ZYDIS_REGCLASS_GPR8:
	case ZYDIS_REGCLASS_GPR16:
	case ZYDIS_REGCLASS_GPR32:
	case ZYDIS_REGCLASS_GPR64:
		name = ZydisRegisterGetLargestEnclosing(mode, name);
		return (struct operand){ high ? OPERAND_HIGH_BYTE : OPERAND_REGISTER,
					 dwarf[name - ZYDIS_REGISTER_RAX], size };
	case ZYDIS_REGCLASS_MASK:
		return (struct operand){ OPERAND_REGISTER, K0 + name - ZYDIS_REGISTER_K0, 8 };
	case ZYDIS_REGCLASS_XMM:
	case ZYDIS_REGCLASS_YMM:
	case ZYDIS_REGCLASS_ZMM:
		return (struct operand){ OPERAND_VECTOR, ZydisRegisterGetId(name), size };
	default:
		return (struct operand){ OPERAND_ZERO, 0, 0 };
	}
}

static uint8_t address_part(ZydisRegister name)
{
	struct operand part = decode_register(name);

	return part.kind == OPERAND_ZERO ? ALWAYS_ZERO : part.number;
}

static void decode_address(struct op *op, const ZydisDecodedOperandMem *memory)
{
	const struct instruction *instruction = &op->decoded.instruction;

	op->base = address_part(memory->base);
	op->index = address_part(memory->index);
	op->scale = memory->scale;
	op->displacement = memory->disp.value;
	if (ZydisRegisterGetClass(memory->base) == ZYDIS_REGCLASS_IP)
		op->displacement += instruction->pc + instruction->length;
	if (memory->type != ZYDIS_MEMOP_TYPE_AGEN && memory->segment == ZYDIS_REGISTER_FS)
		op->segment = FS_BASE;
	if (memory->type != ZYDIS_MEMOP_TYPE_AGEN && memory->segment == ZYDIS_REGISTER_GS)
		op->segment = GS_BASE;
}

static struct operand decode_operand(struct op *op, const ZydisDecodedOperand *operand)
{
	if (!operand)
		return (struct operand){ OPERAND_ZERO, 0, 0 };
	if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER)
		return decode_register(operand->reg.value);
	if (operand->type != ZYDIS_OPERAND_TYPE_MEMORY)
		return (struct operand){ OPERAND_IMMEDIATE, 0, 8 };
	decode_address(op, &operand->mem);
	return (struct operand){ OPERAND_MEMORY, 0, operand->size / 8 };
}

static void decode_immediate(struct op *op, const ZydisDecodedOperandImm *immediate)
{
	struct instruction *instruction = &op->decoded.instruction;

	op->immediate = immediate->value.u;
	op->has_immediate = true;
	if (immediate->is_relative) {
		instruction->target = instruction->pc + instruction->length + immediate->value.u;
		op->immediate = instruction->target;
	}
}

static void decode_operands(struct op *op, struct decoding *decoding)
{
	const ZydisDecodedOperand *listed[ZYDIS_MAX_OPERAND_COUNT];
	size_t n = 0;

	for (size_t i = 0; i < decoding->instruction.operand_count_visible; i++) {
		const ZydisDecodedOperand *operand = &decoding->operands[i];
		bool immediate = operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE;

		if (immediate)
			decode_immediate(op, &operand->imm);
		if (operand->encoding == ZYDIS_OPERAND_ENCODING_MASK)
			op->mask = operand->reg.value - ZYDIS_REGISTER_K0;
		else if (operand->encoding == ZYDIS_OPERAND_ENCODING_IS4)
			op->selector = decode_register(operand->reg.value).number;
		else if (!immediate || !op->family->compute)
			listed[n++] = operand;
	}
	op->one_operand = n == 1;
	decoding->to = n ? listed[0] : NULL;
	decoding->a = n ? listed[n > 1 ? n - 2 : 0] : NULL;
	decoding->b = n ? listed[n - 1] : NULL;
	op->to = decode_operand(op, decoding->to);
	op->a = decode_operand(op, decoding->a);
	op->b = decode_operand(op, decoding->b);
	if (op->family->compute && n == 2 && op->to.kind != OPERAND_VECTOR)
		op->a.kind = OPERAND_ZERO;
}

static void decode_lanes(struct op *op, const ZydisDecodedInstruction *instruction,
			 const struct rule *rule)
{
	bool scalar = op->family->traits & TRAIT_SCALAR;
	bool vector = op->to.kind == OPERAND_VECTOR || op->a.kind == OPERAND_VECTOR ||
		      op->b.kind == OPERAND_VECTOR || (op->family->compute && !scalar);

	op->variant = rule->variant;
	op->lane = rule->lane ? rule->lane : CLAMP(op->to.size, 1, 8);
	op->source_lane = rule->source_lane ? rule->source_lane : op->lane;
	op->width = scalar ? XMM_SIZE : MAX(instruction->avx.vector_length / 8, XMM_SIZE);
	op->lanes = scalar ? 1 : op->width / MAX(op->lane, op->source_lane);
	if (op->family->traits & TRAIT_JOINS_SOURCES)
		op->lanes *= 2;
	op->zeroing = op->mask && instruction->raw.evex.z;
	op->broadcast = instruction->avx.broadcast.mode && !instruction->avx.broadcast.is_static;
	op->keeps_upper = instruction->encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY;
	op->decoded.instruction.vector_bytes = vector && !scalar ? op->width : 0;
}

static void recognise_idiom(struct op *op, struct decoding *decoding)
{
	bool same = op->a.kind == op->b.kind && op->a.number == op->b.number &&
		    op->family->traits & TRAIT_IDIOM;
	bool constant = op->family->traits & TRAIT_TRUTH_TABLE && op->b.kind == OPERAND_VECTOR &&
			(op->immediate == 0 || op->immediate == 0xff);

	decoding->ignores_sources = same || constant;
	if (decoding->ignores_sources)
		op->a.kind = op->b.kind = OPERAND_ZERO;
}

/* Whether the instruction is privileged, or leaves the thread's ordinary flow. */
static bool traps(const struct decoding *decoding)
{
	const ZydisDecodedInstruction *instruction = &decoding->instruction;

	switch (instruction->meta.category) {
	case ZYDIS_CATEGORY_INTERRUPT:
	case ZYDIS_CATEGORY_IO:
	case ZYDIS_CATEGORY_IOSTRINGOP:
	case ZYDIS_CATEGORY_SYSRET:
		return true;
	default:
		return instruction->attributes & ZYDIS_ATTRIB_IS_PRIVILEGED ||
		       instruction->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR;
	}
}

/* Whether the executors model all its operands: not so with MMX, segments or a rounding mode. */
static bool is_modelled(const struct decoding *decoding)
{
	for (size_t i = 0; i < decoding->instruction.operand_count_visible; i++) {
		const ZydisDecodedOperand *operand = &decoding->operands[i];

		if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER &&
		    decode_register(operand->reg.value).kind == OPERAND_ZERO)
			return false;
	}
	return decoding->instruction.avx.rounding.mode <= ZYDIS_ROUNDING_MODE_RN;
}

static enum operation operation_without_rule(const struct decoding *decoding)
{
	const ZydisDecodedOperand *first = &decoding->operands[0];

	switch (decoding->instruction.meta.category) {
	case ZYDIS_CATEGORY_AES:
	case ZYDIS_CATEGORY_VAES:
	case ZYDIS_CATEGORY_SHA:
	case ZYDIS_CATEGORY_GFNI:
	case ZYDIS_CATEGORY_PCLMULQDQ:
	case ZYDIS_CATEGORY_VPCLMULQDQ:
		return OP_CRYPTO;
	case ZYDIS_CATEGORY_X87_ALU:
	case ZYDIS_CATEGORY_FCMOV:
		return OP_X87;
	case ZYDIS_CATEGORY_CONVERT:
		return OP_CONVERT;
	case ZYDIS_CATEGORY_VFMA:
	case ZYDIS_CATEGORY_FMA4:
		return OP_FLOAT_MULTIPLY;
	case ZYDIS_CATEGORY_DATAXFER:
		return OP_MOVE;
	default:
		break;
	}
	if (!decoding->instruction.operand_count || first->type != ZYDIS_OPERAND_TYPE_REGISTER ||
	    (decode_register(first->reg.value).kind != OPERAND_VECTOR &&
	     !decoding->instruction.avx.vector_length))
		return OP_MICROCODED;
	return first->element_type == ZYDIS_ELEMENT_TYPE_FLOAT32 ||
			       first->element_type == ZYDIS_ELEMENT_TYPE_FLOAT64
		       ? OP_FLOAT_ADD
		       : OP_INTEGER;
}

static const struct rule *choose_rule(struct op *op, const struct decoding *decoding)
{
	static const struct family unknown = { .execute = execute_unknown };
	static const struct rule no_rule = { .family = &unknown };
	const ZydisDecodedInstruction *instruction = &decoding->instruction;
	const struct rule *rule = rules[instruction->mnemonic];

	if (instruction->meta.category == ZYDIS_CATEGORY_STRINGOP)
		rule = string_rule(instruction->opcode);
	if (traps(decoding) && instruction->mnemonic != ZYDIS_MNEMONIC_SYSCALL)
		rule = rules[ZYDIS_MNEMONIC_UD2];
	op->decoded.instruction.operation =
		rule ? rule->family->operation : operation_without_rule(decoding);
	if (rule == rules[ZYDIS_MNEMONIC_UD2])
		return rule;
	return rule && is_modelled(decoding) ? rule : &no_rule;
}

static void decode_string(struct op *op, const struct decoding *decoding)
{
	ZydisInstructionAttributes attributes = decoding->instruction.attributes;

	op->lane = decoding->instruction.operand_width / 8;
	if (attributes & (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE))
		op->repeat = REPEAT_WHILE_EQUAL;
	if (attributes & ZYDIS_ATTRIB_HAS_REPNE)
		op->repeat = REPEAT_WHILE_UNEQUAL;
}

bool executor_decode(struct op *op, const uint8_t *bytes, size_t size)
{
	struct decoding decoding;

	pthread_once(&prepared, prepare);
	if (ZYAN_FAILED(ZydisDecoderDecodeFull(&decoder, bytes, size, &decoding.instruction,
					       decoding.operands)) ||
	    decoding.instruction.encoding == ZYDIS_INSTRUCTION_ENCODING_MVEX)
		return false;

	const struct rule *rule = choose_rule(op, &decoding);

	op->family = rule->family;
	op->decoded.execute = rule->family->compute ? execute_vector : rule->family->execute;
	op->decoded.instruction.length = decoding.instruction.length;
	op->base = op->index = op->segment = ALWAYS_ZERO;
	op->short_address = decoding.instruction.address_width == 32;
	decode_operands(op, &decoding);
	decode_lanes(op, &decoding.instruction, rule);
	if (rule->family->operation == OP_STRING)
		decode_string(op, &decoding);
	else if (!rule->lane && (!decoding.to || op->to.kind == OPERAND_IMMEDIATE))
		op->lane = decoding.instruction.operand_width / 8;
	recognise_idiom(op, &decoding);
	flow_describe(op, &decoding);
	return true;
}
