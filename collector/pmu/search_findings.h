/* What the search notes for each mask. Private to it. */
#pragma once

#include "collector/pmu/x86.h"

enum {
	LOW_HALF = 0x0f,
	HIGH_HALF = 0xf0,
};

/* The bits of searched_code.masks. Variant n has the bit FOUND_VARIANT << n. */
enum finding {
	LEFT_ALONE = 1,
	FOUND_PLAIN = 2,
	FOUND_STALL = 4, /* it counts with a counter mask that equals its unit mask */
	FOUND_VARIANT = 8,
};

enum variant {
	SOME,
	STARTS,
	NOTHING,
	FIRST_THRESHOLD,
	VARIANTS = FIRST_THRESHOLD + 6
};

/* The most useful come first, since the last are left out when there are too many. */
static inline uint64_t variant_bits(enum variant variant)
{
	static const unsigned thresholds[VARIANTS] = { 1, 1, 1, 4, 2, 3, 6, 5, 8 };

	return x86_at_least(thresholds[variant]) | (variant == STARTS ? X86_EDGE : 0) |
	       (variant == NOTHING ? X86_INVERT : 0);
}
