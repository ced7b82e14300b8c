/* The few encodings that hold addresses are simple enough to be read by their bits. */
#include "collector/symbols/instruction.h"

#include <string.h>

#define NOP 0xd503201f
#define LOW_OFFSET_BITS 0x003ffc00 /* the 12 of an add, load or store */
#define PAGE_SIZE_BITS 12

static int64_t signed_field(uint32_t word, int lowest, int width)
{
	return (int32_t)(word << (32 - lowest - width)) >> (32 - width);
}

/* These return the bits of the word that depend on addresses. */
static uint32_t describe_branch(struct code_reader *reader, uint32_t word, uint64_t pc)
{
	if ((word & 0x7c000000) == 0x14000000) { /* b, bl */
		reader->kind = word >> 31 ? INSTRUCTION_CALL : INSTRUCTION_JUMP;
		reader->target = pc + 4 * signed_field(word, 0, 26);
		return 0x03ffffff;
	}
	if ((word & 0xff000000) == 0x54000000 ||
	    (word & 0x7e000000) == 0x34000000) { /* b.eq, cbz */
		reader->kind = INSTRUCTION_JUMP;
		reader->target = pc + 4 * signed_field(word, 5, 19);
		return 0x00ffffe0;
	}
	if ((word & 0x7e000000) == 0x36000000) { /* tbz */
		reader->kind = INSTRUCTION_JUMP;
		reader->target = pc + 4 * signed_field(word, 5, 14);
		return 0x0007ffe0;
	}
	if ((word & 0xfedff000) == 0xd61f0000) /* br, blr */
		reader->kind = word >> 21 & 1 ? INSTRUCTION_CALL : INSTRUCTION_JUMP;
	return 0;
}

static uint32_t describe_address(struct code_reader *reader, uint32_t word, uint64_t pc)
{
	uint64_t page = reader->pages[word >> 5 & 31], low = (word & LOW_OFFSET_BITS) >> 10;

	if ((word & 0x1f000000) == 0x10000000) { /* adr, adrp */
		int64_t distance = 4 * signed_field(word, 5, 19) + (word >> 29 & 3);

		if (word >> 31)
			reader->pages[word & 31] = ((pc >> PAGE_SIZE_BITS) + distance)
						   << PAGE_SIZE_BITS;
		else
			reader->address = pc + distance;
		return 0x60ffffe0;
	}
	if ((word & 0x3b000000) == 0x18000000) /* a load of a literal */
		return 0x00ffffe0;
	if (page && (word & 0xffc00000) == 0x91000000) { /* add */
		reader->address = page + low;
		/* Neighbouring globals are reached from one anchor. */
		reader->pages[word & 31] = (word & 31) == 31 ? 0 : reader->address;
		return LOW_OFFSET_BITS;
	}
	if (page && (word & 0x3b000000) == 0x39000000) { /* a load or store */
		reader->address = page + (low << (word >> 30));
		return LOW_OFFSET_BITS;
	}
	return 0;
}

bool code_reader_next(struct code_reader *reader)
{
	const uint8_t *code = module_bytes(reader->module, reader->end, sizeof(uint32_t));
	uint64_t pc = reader->end;
	uint32_t word;

	if (!code)
		return false;
	memcpy(&word, code, sizeof(word));
	reader->end += sizeof(word);
	reader->kind = word == NOP ? INSTRUCTION_PADDING : INSTRUCTION_OTHER;
	reader->target = reader->address = 0;
	reader->shape =
		word & ~describe_branch(reader, word, pc) & ~describe_address(reader, word, pc);
	return true;
}
