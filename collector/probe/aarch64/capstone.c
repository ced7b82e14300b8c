/* Turns Capstone's description of an instruction into operands. */
#include <capstone/capstone.h>
#include <glib.h>
#include <string.h>

#include "collector/probe/aarch64/decode.h"
#include "collector/probe/real.h"

static struct operand register_operand(arm64_reg name)
{
	static const struct {
		arm64_reg first, last;
		struct operand operand;
	} ranges[] = {
		{ ARM64_REG_X0, ARM64_REG_X28, { 0, 8, 1, 0 } },
		{ ARM64_REG_W0, ARM64_REG_W30, { 0, 4, 1, 0 } },
		{ ARM64_REG_X29, ARM64_REG_X30, { FRAME_POINTER, 8, 1, 0 } },
		{ ARM64_REG_SP, ARM64_REG_SP, { STACK_POINTER, 8, 1, 0 } },
		{ ARM64_REG_WSP, ARM64_REG_WSP, { STACK_POINTER, 4, 1, 0 } },
		{ ARM64_REG_WZR, ARM64_REG_WZR, { ALWAYS_ZERO, 4, 1, 0 } },
		{ ARM64_REG_B0, ARM64_REG_B31, { REGISTER_VECTOR, 1, 1, 0 } },
		{ ARM64_REG_H0, ARM64_REG_H31, { REGISTER_VECTOR, 2, 1, 0 } },
		{ ARM64_REG_S0, ARM64_REG_S31, { REGISTER_VECTOR, 4, 1, 0 } },
		{ ARM64_REG_D0, ARM64_REG_D31, { REGISTER_VECTOR, 8, 1, 0 } },
		{ ARM64_REG_Q0, ARM64_REG_Q31, { REGISTER_VECTOR, 8, 2, 0 } },
		{ ARM64_REG_V0, ARM64_REG_V31, { REGISTER_VECTOR, 8, 2, 0 } },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
		if (name < ranges[i].first || name > ranges[i].last)
			continue;

		struct operand operand = ranges[i].operand;

		operand.place += name - ranges[i].first;
		return operand;
	}
	return general_operand(31, 8);
}

/* The bytes of the one lane that the text names, as in v0.s[1] or {v0.s, v1.s}[1]; else 0.
 * Capstone 5 often leaves that out of the details. */
static unsigned element_size(const char *text)
{
	static const char letters[] = "bhsd";

	for (const char *dot = strchr(text, '.'); dot && dot[1]; dot = strchr(dot + 1, '.'))
		if (strchr(letters, dot[1]))
			return 1 << (strchr(letters, dot[1]) - letters);
	return 0;
}

/* Negative for a whole register. In a list, only the last register carries the index. */
static int element_index(const cs_insn *decoded, const cs_arm64_op *from)
{
	const cs_arm64 *details = &decoded->detail->arm64;
	const cs_arm64_op *last = details->operands + details->op_count - 1;

	if (decoded->op_str[0] == '{')
		while (from < last && from->vector_index < 0)
			from++;
	return from->vector_index;
}

static void add_register(struct op *op, const cs_insn *decoded, const cs_arm64_op *from)
{
	static const struct {
		uint8_t lanes, lane;
	} arrangements[ARM64_VAS_1Q + 1] = {
		[ARM64_VAS_8B] = { 8, 1 }, [ARM64_VAS_16B] = { 16, 1 }, [ARM64_VAS_4H] = { 4, 2 },
		[ARM64_VAS_8H] = { 8, 2 }, [ARM64_VAS_2S] = { 2, 4 },	[ARM64_VAS_4S] = { 4, 4 },
		[ARM64_VAS_1D] = { 1, 8 }, [ARM64_VAS_2D] = { 2, 8 },	[ARM64_VAS_1Q] = { 2, 8 },
	};
	struct operand operand = register_operand(from->reg);
	int index = element_index(decoded, from);

	if (index >= 0 && element_size(decoded->op_str)) {
		operand.lane = element_size(decoded->op_str);
		operand.lanes = 1;
		operand.first = index;
		op->merges |= !op->n_operands;
	} else if (arrangements[from->vas].lanes) {
		operand.lane = arrangements[from->vas].lane;
		operand.lanes = arrangements[from->vas].lanes;
	} else if (!from->vas && from->reg >= ARM64_REG_V0) {
		/* The aliases mov and mvn come without their arrangement: bit 30 has it. */
		operand.lanes = 1 + op_field(op, 30, 1);
	}
	op_add_operand(op, operand);
}

static void read_modifier(struct op *op, const cs_arm64_op *from)
{
	static const uint8_t shifts[] = { [ARM64_SFT_LSR] = SHIFT_RIGHT,
					  [ARM64_SFT_ASR] = SHIFT_RIGHT_SIGNED,
					  [ARM64_SFT_ROR] = SHIFT_ROTATE };

	if (from->ext) {
		op->modifier.extend_from = 1 << (from->ext - ARM64_EXT_UXTB) % 4;
		op->modifier.is_signed = from->ext >= ARM64_EXT_SXTB;
	}
	if (from->shift.type) {
		op->modifier.shift = shifts[from->shift.type];
		op->modifier.amount = from->shift.value;
	}
}

static void add_immediate(struct op *op, const cs_arm64_op *from)
{
	unsigned amount = from->shift.type ? from->shift.value : 0;

	if (from->type == ARM64_OP_FP)
		op->immediate = real_value(from->fp, op->operands[0].lane).bits;
	else
		op->immediate = (uint64_t)from->imm << amount |
				(from->shift.type == ARM64_SFT_MSL ? low_bits(amount) : 0);
	op_add_operand(op, (struct operand){ IMMEDIATE, 8, 1, 0 });
}

/* What follows the brackets is added to the base afterwards. */
static void read_address(struct op *op, const cs_arm64 *details, const cs_arm64_op *from)
{
	const cs_arm64_op *after = from + 1;

	op->has_address = true;
	op->address = (struct address){
		.base = register_operand(from->mem.base).place,
		.index = register_operand(from->mem.index).place,
		.displacement = from->mem.disp,
		.writeback = details->writeback ? WRITEBACK_BEFORE : WRITEBACK_NONE,
	};
	read_modifier(op, from);
	if (after == details->operands + details->op_count)
		return;
	op->address.writeback = WRITEBACK_AFTER;
	if (after->type == ARM64_OP_REG)
		op->address.index = register_operand(after->reg).place;
	else
		op->address.displacement = after->imm;
}

/* ld1 to st4 can advance their base by all that they move. Capstone 5 gives no operand for that. */
static void advance_past_structures(struct op *op)
{
	bool replicates = op_field(op, 24, 1) && op_field(op, 14, 2) == 3;

	if ((op->word & 0xbe9f0000) != 0x0c9f0000)
		return;
	op->address.writeback = WRITEBACK_AFTER;
	op->address.displacement = op->n_operands * op->to.lane * (replicates ? 1 : op->to.lanes);
}

static void read_operands(struct op *op, const cs_insn *decoded)
{
	const cs_arm64 *details = &decoded->detail->arm64;
	const cs_arm64_op *end = details->operands + details->op_count;

	op->sets_flags = details->update_flags;
	for (const cs_arm64_op *from = details->operands; from < end && !op->has_address; from++) {
		if (from->type == ARM64_OP_REG) {
			add_register(op, decoded, from);
			read_modifier(op, from);
		} else if (from->type == ARM64_OP_MEM) {
			read_address(op, details, from);
			advance_past_structures(op);
		} else if ((from->type == ARM64_OP_IMM || from->type == ARM64_OP_FP) &&
			   !op->immediate) {
			add_immediate(op, from);
		}
	}
}

/* The rules spell names as Capstone 4 does. These are the encodings that 5 spells otherwise. */
static const char *name_in_rules(const struct op *op, const char *name)
{
	static const struct {
		const char *given;
		uint32_t mask, pattern;
		const char *name;
	} spellings[] = {
		{ "adds", .name = "add" },
		{ "subs", .name = "sub" },
		{ "adcs", .name = "adc" },
		{ "sbcs", .name = "sbc" },
		{ "ands", .name = "and" },
		{ "bics", .name = "bic" },
		{ "bfm", .name = "bfi" },
		{ "ssbb", .name = "dsb" },
		{ "pssbb", .name = "dsb" },
		{ "dfb", .name = "dsb" },
		{ "mov", 0xffe0fc00, 0x4e001c00, "ins" },
		{ "mov", 0xffe08400, 0x6e000400, "ins" },
		{ "dup", 0xffe0fc00, 0x5e000400, "mov" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
		if ((op->word & spellings[i].mask) == spellings[i].pattern &&
		    !strcmp(name, spellings[i].given))
			return spellings[i].name;
	return name;
}

const char *decode_with_capstone(struct op *op)
{
	G_LOCK_DEFINE_STATIC(handle);
	static csh handle;
	cs_detail detail;
	cs_insn decoded = { .detail = &detail };
	const uint8_t *bytes = (const uint8_t *)&op->word;
	size_t size = WORD_SIZE;
	uint64_t pc = op->decoded.instruction.pc;
	const char *name = NULL;

	G_LOCK(handle);
	if (!handle && !cs_open(CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN, &handle))
		cs_option(handle, CS_OPT_DETAIL, CS_OPT_ON);
	if (cs_disasm_iter(handle, &bytes, &size, &pc, &decoded))
		name = cs_insn_name(handle, decoded.id);
	G_UNLOCK(handle);
	if (!name)
		return NULL;
	read_operands(op, &decoded);
	return name_in_rules(op, name);
}
