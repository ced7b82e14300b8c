/* How to get from a frame to its caller's, boiled down from the unwind tables. */
#pragma once

#include "collector/symbols/registry.h"

enum place_kind {
	PLACE_UNKNOWN,
	PLACE_VALUE,  /* base + offset */
	PLACE_MEMORY, /* the word at base + offset */
};

/* Besides the DWARF numbers of registers: */
enum {
	BASE_CFA = 32, /* the caller's stack pointer */
	BASE_ZERO,
};

struct place {
	int32_t offset;
	uint8_t kind, base;
};

struct rule {
	struct place cfa, pc, fp;
	struct place spare; /* of ARCH_SPARE_REGISTER */
	bool interrupted;   /* a signal frame: `pc` is not a return address */
	bool other_stack;   /* the caller's frame may lie anywhere */
	bool guessed;	    /* no table describes this compiled code */
	int8_t cfa_addend;
};

/* Of a fixed size. Release it with g_free(). */
struct rule_cache *rule_cache_new(void);

/* The rule at `code`; where no table has one, that of a frame pointer. It is valid until the next
 * call. Generated code is read from `task`, if `code` is at a call. */
const struct rule *rule_find(struct symbols *symbols, struct code_address code, pid_t task,
			     bool at_call);
