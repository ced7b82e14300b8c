#include "collector/symbols/guess.h"

#include "collector/symbols/arch.h"
#include "collector/symbols/instruction.h"

#define FUNCTION_BYTES_MAX 65536
#define DECODED_BYTES_MAX (1 << 20) /* which take some 20 ms */

static void note_starts(struct module *module)
{
	struct code_reader reader = { .module = module };
	GElf_Shdr text;

	module->starts_read = true;
	if (!image_section(module->elf, ".text", &text))
		return;
	spans_add(&module->starts, text.sh_addr, text.sh_addr + 1, 0);
	spans_add(&module->starts, text.sh_addr + text.sh_size, text.sh_addr + text.sh_size + 1, 0);
	if (text.sh_size > DECODED_BYTES_MAX)
		return;
	for (reader.end = text.sh_addr; reader.end - text.sh_addr < text.sh_size;) {
		uint64_t start;

		if (!code_reader_next(&reader)) {
			reader.end += ARCH_INSTRUCTION_ALIGNMENT;
			continue;
		}
		start = reader.kind == INSTRUCTION_CALL ? reader.target : reader.address;
		if (start - text.sh_addr < text.sh_size)
			spans_add(&module->starts, start, start + 1, 0);
	}
}

struct span guess_function(struct module *module, uint64_t offset)
{
	const uint64_t step = ARCH_FUNCTION_ALIGNMENT, aligned = offset - offset % step;
	struct span known, found = { aligned, aligned + step, 0 };
	size_t before;

	if (!module->starts_read)
		note_starts(module);
	before = spans_count_up_to(&module->starts, offset);
	if (!before || before == module->starts.all.n)
		return (struct span){ 0 };
	known.start = module->starts.all.at[before - 1].start;
	known.end = module->starts.all.at[before].start;
	while (found.start > known.start && !arch_starts_function(module, found.start)) {
		if (offset - found.start > FUNCTION_BYTES_MAX)
			return (struct span){ 0 };
		found.start -= step;
	}
	while (found.end < known.end && found.end - offset < FUNCTION_BYTES_MAX &&
	       !arch_starts_function(module, found.end))
		found.end += step;
	return (struct span){ MAX(found.start, known.start), MIN(found.end, known.end), 0 };
}
