#include "collector/symbols/instruction.h"

#include <Zydis/Zydis.h>
#include <string.h>

#include "base/map.h"

#define PREFIX_FS 0x64
#define MODRM_RIP_RELATIVE 5

static enum instruction_kind kind_of(const ZydisDecodedInstruction *decoded)
{
	switch (decoded->mnemonic) {
	case ZYDIS_MNEMONIC_NOP:
	case ZYDIS_MNEMONIC_INT3:
		return INSTRUCTION_PADDING;
	case ZYDIS_MNEMONIC_CALL:
		return INSTRUCTION_CALL;
	case ZYDIS_MNEMONIC_JMP:
		return INSTRUCTION_JUMP;
	default:
		return decoded->raw.imm[0].is_relative ? INSTRUCTION_JUMP : INSTRUCTION_OTHER;
	}
}

/* Code that is linked to one address has addresses as plain numbers. */
static bool is_address(const struct module *module, uint64_t value)
{
	return module->fixed_address && module_segment(module, value);
}

static void describe(struct code_reader *reader, const ZydisDecodedInstruction *decoded,
		     const uint8_t *code)
{
	const ZydisDecodedInstructionRaw *raw = &decoded->raw;
	bool relative = decoded->attributes & ZYDIS_ATTRIB_HAS_MODRM && !raw->modrm.mod &&
			raw->modrm.rm == MODRM_RIP_RELATIVE;
	bool thread_local = memchr(code, PREFIX_FS, raw->prefix_count);
	uint64_t words[2] = { 0 };
	uint8_t *bytes = memcpy(words, code, decoded->length);

	/* The distance also decides the length of a jump. */
	if (raw->imm[0].is_relative) {
		reader->target = reader->end + raw->imm[0].value.s;
		reader->shape = decoded->mnemonic;
		return;
	}
	if (relative)
		reader->address = reader->end + raw->disp.value;
	if (relative || thread_local || is_address(reader->module, raw->disp.value))
		memset(bytes + raw->disp.offset, 0, raw->disp.size / 8);
	if (is_address(reader->module, raw->imm[0].value.u)) {
		reader->address = raw->imm[0].value.u;
		memset(bytes + raw->imm[0].offset, 0, raw->imm[0].size / 8);
	}
	reader->shape = hash_mix(words[0], words[1]);
}

bool code_reader_next(struct code_reader *reader)
{
	size_t size;
	const uint8_t *code = module_bytes_from(reader->module, reader->end, &size);
	ZydisDecodedInstruction decoded;
	ZydisDecoder decoder;

	ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
	ZydisDecoderEnableMode(&decoder, ZYDIS_DECODER_MODE_MINIMAL, ZYAN_TRUE);
	if (!code ||
	    ZYAN_FAILED(ZydisDecoderDecodeInstruction(&decoder, NULL, code, size, &decoded)))
		return false;
	reader->end += decoded.length;
	reader->kind = kind_of(&decoded);
	reader->target = reader->address = 0;
	describe(reader, &decoded, code);
	return true;
}
