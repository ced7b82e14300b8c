#include "collector/symbols/arch.h"

#include <string.h>

#define DIRECT_CALL 0xe8
#define DIRECT_CALL_LENGTH 5
#define INDIRECT_CALL 0xff
#define SUBTRACTION_LENGTH_MAX 7
#define CALL_LENGTH_MAX 7
#define PROLOGUE_LENGTH 48

const struct rule arch_entry_rule = {
	.cfa = { 8, PLACE_VALUE, SNAPSHOT_SP },
	.pc = { -8, PLACE_MEMORY, BASE_CFA },
	.fp = { 0, PLACE_VALUE, SNAPSHOT_FP },
	.spare = { 0, PLACE_VALUE, ARCH_SPARE_REGISTER },
};

/* glibc describes its trampoline; musl and Go do not. The offsets are those of ucontext_t. */
const struct rule *arch_signal_rule(const struct module *module, uint64_t offset)
{
	/* mov $SYS_rt_sigreturn, %rax; syscall */
	static const uint8_t trampoline[] = { 0x48, 0xc7, 0xc0, 0x0f, 0, 0, 0, 0x0f, 0x05 };
	static const struct rule rule = {
		.cfa = { 160, PLACE_MEMORY, SNAPSHOT_SP },
		.pc = { 168, PLACE_MEMORY, SNAPSHOT_SP },
		.fp = { 120, PLACE_MEMORY, SNAPSHOT_SP },
		.spare = { 128, PLACE_MEMORY, SNAPSHOT_SP },
		.interrupted = true,
	};
	const uint8_t *code = module_bytes(module, offset + 1, sizeof(trampoline));

	return code && !memcmp(code, trampoline, sizeof(trampoline)) ? &rule : NULL;
}

static int32_t read_int32(const uint8_t *bytes)
{
	int32_t value;

	memcpy(&value, bytes, sizeof(value));
	return value;
}

/* Of the instruction FF /2, by its ModRM byte. In a memory operand, base 4 announces a byte with
 * an index, and base 5 in mode 0 means "relative to the pc". */
static int indirect_call_length(uint8_t modrm)
{
	static const int displacement[] = { 0, 1, 4, 0 };
	int mode = modrm >> 6, base = modrm & 7;

	if ((modrm >> 3 & 7) != 2)
		return 0;
	return 2 + (mode != 3 && base == 4) + (mode == 0 && base == 5 ? 4 : displacement[mode]);
}

bool arch_call_before(const struct module *module, uint64_t offset, uint64_t *target)
{
	const uint8_t *code = module_bytes(module, offset - CALL_LENGTH_MAX, CALL_LENGTH_MAX), *end;

	if (!code)
		return false;
	end = code + CALL_LENGTH_MAX;
	*target = end[-DIRECT_CALL_LENGTH] == DIRECT_CALL ? offset + read_int32(end - 4) : 0;
	if (*target)
		return true;
	for (int length = 2; length <= CALL_LENGTH_MAX; length++)
		if (end[-length] == INDIRECT_CALL &&
		    indirect_call_length(end[1 - length]) == length)
			return true;
	return false;
}

uint64_t arch_locals_size(const struct module *module, uint64_t start)
{
	const uint8_t *code = module_bytes(module, start, PROLOGUE_LENGTH + SUBTRACTION_LENGTH_MAX);

	/* The first "sub $N, %rsp". */
	for (size_t i = 0; code && i < PROLOGUE_LENGTH; i++) {
		if (!memcmp(code + i, "\x48\x83\xec", 3))
			return MAX((int8_t)code[i + 3], 0);
		if (!memcmp(code + i, "\x48\x81\xec", 3))
			return MAX(read_int32(code + i + 3), 0);
	}
	return 0;
}

bool arch_starts_function(const struct module *module, uint64_t offset)
{
	const uint8_t *code = module_bytes(module, offset - 2, 6);

	/* "push %rbp; mov %rsp, %rbp", "endbr64", or what follows clang's padding with int3. */
	return code && (!memcmp(code + 2, "\x55\x48\x89\xe5", 4) ||
			!memcmp(code + 2, "\xf3\x0f\x1e\xfa", 4) ||
			(!memcmp(code, "\xcc\xcc", 2) && code[2] != code[1]));
}

/* Python 3.12 calls each script function through such a one. */
const struct rule *arch_trampoline_rule(uint64_t next_bytes)
{
	/* add $8, %rsp; ret */
	static const uint8_t ending[] = { 0x48, 0x83, 0xc4, 0x08, 0xc3 };
	static const struct rule rule = {
		.cfa = { 16, PLACE_VALUE, SNAPSHOT_SP },
		.pc = { -8, PLACE_MEMORY, BASE_CFA },
		.fp = { 0, PLACE_VALUE, SNAPSHOT_FP },
		.spare = { 0, PLACE_VALUE, ARCH_SPARE_REGISTER },
	};

	return memcmp(&next_bytes, ending, sizeof(ending)) ? NULL : &rule;
}

struct rule arch_go_rule(int32_t size)
{
	struct rule rule = arch_entry_rule;

	rule.cfa.offset += size;
	if (size)
		rule.fp = (struct place){ -16, PLACE_MEMORY, BASE_CFA };
	return rule;
}

const struct rule arch_go_switch_rule = {
	.cfa = { 16, PLACE_VALUE, SNAPSHOT_FP },
	.pc = { 8, PLACE_MEMORY, SNAPSHOT_FP },
	.fp = { 0, PLACE_MEMORY, SNAPSHOT_FP },
	.other_stack = true,
};
