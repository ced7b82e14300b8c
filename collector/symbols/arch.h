/* What the unwinder must know of an instruction set. */
#pragma once

#include "collector/symbols/rule.h"

#ifdef __x86_64__
#define ARCH_SPARE_REGISTER 3 /* rbx, the frame pointer of the dynamic linker's trampoline */
#define ARCH_PC_REGISTER 16
#define ARCH_ADDRESS_MASK UINT64_MAX
#define ARCH_SYSTEM_CALL "\x0f\x05"
#define ARCH_INSTRUCTION_ALIGNMENT 1
#define ARCH_FUNCTION_ALIGNMENT 16
#define ARCH_FIXED_BRANCH_LENGTHS 5, 6 /* direct, and through the GOT */
#else
#define ARCH_SPARE_REGISTER 30 /* the link register */
#define ARCH_PC_REGISTER 32
#define ARCH_ADDRESS_MASK ((UINT64_C(1) << 48) - 1) /* drops a pointer's signature */
#define ARCH_SYSTEM_CALL "\x01\x00\x00\xd4"
#define ARCH_INSTRUCTION_ALIGNMENT 4
#define ARCH_FUNCTION_ALIGNMENT 4
#define ARCH_FIXED_BRANCH_LENGTHS 4
#endif

/* For code that has not touched the stack since it was called. */
extern const struct rule arch_entry_rule;

/* The rule for a signal trampoline that the unwind tables do not describe, if one follows
 * `offset`; else NULL. */
const struct rule *arch_signal_rule(const struct module *module, uint64_t offset);

/* Whether a call ends at `offset`. Sets *target to where it leads, or 0 if it is indirect. */
bool arch_call_before(const struct module *module, uint64_t offset, uint64_t *target);

/* At least how many bytes the function at `start` keeps below its frame pointer. */
uint64_t arch_locals_size(const struct module *module, uint64_t start);

/* Whether the code at `offset` looks like the start of a function. */
bool arch_starts_function(const struct module *module, uint64_t offset);

/* The rule for generated code that continues with these bytes after a call, if it keeps no frame
 * pointer; else NULL. */
const struct rule *arch_trampoline_rule(uint64_t next_bytes);

/* The rules for a Go function that has a frame of `size` bytes, and for one that has moved to
 * another stack. */
struct rule arch_go_rule(int32_t size);
extern const struct rule arch_go_switch_rule;
