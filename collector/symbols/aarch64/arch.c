#include "collector/symbols/arch.h"

#include <string.h>

#define PACIASP 0xd503233f
#define BTI_C 0xd503245f
#define PROLOGUE_INSTRUCTIONS 16
/* Where the kernel's signal frame has x0; then come x1 to x30, sp and pc. */
#define SAVED_REGISTERS 312

const struct rule arch_entry_rule = {
	.cfa = { 0, PLACE_VALUE, SNAPSHOT_SP },
	.pc = { 0, PLACE_VALUE, ARCH_SPARE_REGISTER },
	.fp = { 0, PLACE_VALUE, SNAPSHOT_FP },
};

static uint32_t instruction_at(const struct module *module, uint64_t offset)
{
	const uint8_t *code = module_bytes(module, offset, 4);
	uint32_t instruction = 0;

	if (code)
		memcpy(&instruction, code, sizeof(instruction));
	return instruction;
}

const struct rule *arch_signal_rule(const struct module *module, uint64_t offset)
{
	static const struct rule rule = {
		.fp = { SAVED_REGISTERS + 29 * 8, PLACE_MEMORY, SNAPSHOT_SP },
		.spare = { SAVED_REGISTERS + 30 * 8, PLACE_MEMORY, SNAPSHOT_SP },
		.cfa = { SAVED_REGISTERS + 31 * 8, PLACE_MEMORY, SNAPSHOT_SP },
		.pc = { SAVED_REGISTERS + 32 * 8, PLACE_MEMORY, SNAPSHOT_SP },
		.interrupted = true,
	};

	/* mov x8, #SYS_rt_sigreturn; svc #0 */
	if (instruction_at(module, offset + 1) == 0xd2801168 &&
	    instruction_at(module, offset + 5) == 0xd4000001)
		return &rule;
	return NULL;
}

bool arch_call_before(const struct module *module, uint64_t offset, uint64_t *target)
{
	uint32_t instruction = instruction_at(module, offset - 4);
	bool direct = instruction >> 26 == 0x25; /* bl */

	*target = direct ? offset - 4 + (int32_t)(instruction << 6) / 16 : 0;
	return direct || (instruction & 0xfefff000) == 0xd63f0000; /* blr, with or without a key */
}

uint64_t arch_locals_size(const struct module *module, uint64_t start)
{
	/* The distance in "add x29, sp, #N". */
	for (size_t i = 0; i < PROLOGUE_INSTRUCTIONS; i++) {
		uint32_t instruction = instruction_at(module, start + 4 * i);

		if ((instruction & 0xffc003ff) == 0x910003fd)
			return instruction >> 10 & 0xfff;
	}
	return 0;
}

bool arch_starts_function(const struct module *module, uint64_t offset)
{
	uint32_t instruction = instruction_at(module, offset);

	/* paciasp; bti c; or "stp x29, x30, [sp, #-N]!" that does not follow the first. */
	return instruction == PACIASP || instruction == BTI_C ||
	       ((instruction & 0xffe07fff) == 0xa9a07bfd &&
		instruction_at(module, offset - 4) != PACIASP);
}

/* Python's trampolines keep a frame pointer here. */
const struct rule *arch_trampoline_rule(uint64_t next_bytes)
{
	(void)next_bytes;
	return NULL;
}

/* Go keeps the return address at the stack pointer, and the caller's frame pointer below it. */
struct rule arch_go_rule(int32_t size)
{
	const struct rule framed = {
		.cfa = { size, PLACE_VALUE, SNAPSHOT_SP },
		.pc = { 0, PLACE_MEMORY, SNAPSHOT_SP },
		.fp = { -8, PLACE_MEMORY, SNAPSHOT_SP },
	};

	return size ? framed : arch_entry_rule;
}

const struct rule arch_go_switch_rule = {
	.cfa = { 0, PLACE_MEMORY, SNAPSHOT_FP },
	.cfa_addend = 8,
	.pc = { 8, PLACE_MEMORY, SNAPSHOT_FP },
	.fp = { 0, PLACE_MEMORY, SNAPSHOT_FP },
	.other_stack = true,
};
