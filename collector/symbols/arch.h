/* What the unwinder must know of an instruction set. */
#pragma once

#include "collector/symbols/rule.h"

#ifdef __x86_64__
#define ARCH_SPARE_REGISTER 3 /* rbx, the frame pointer of the dynamic linker's trampoline */
#define ARCH_PC_REGISTER 16
#define ARCH_ADDRESS_MASK UINT64_MAX
#else
#define ARCH_SPARE_REGISTER 30 /* the link register */
#define ARCH_PC_REGISTER 32
#define ARCH_ADDRESS_MASK ((UINT64_C(1) << 48) - 1) /* drops a pointer's signature */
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
