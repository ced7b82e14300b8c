/* The fields of an x86 event's config. Intel and AMD place them alike. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
	X86_CODE_AND_MASK = 0xffff,
	X86_MASK_SHIFT = 8,
	X86_EDGE = 1 << 18,	  /* counts the starts of the cycles that would count */
	X86_ANY_THREAD = 1 << 21, /* counts the sibling thread too, and needs privilege */
	X86_INVERT = 1 << 23,	  /* counts the cycles below the counter mask */
	X86_COUNTER_MASK_SHIFT = 24,
};

/* AMD keeps the upper four bits of a code apart. */
static inline uint64_t x86_config(unsigned code, unsigned mask)
{
	return (code & 0xff) | (uint64_t)(code >> 8) << 32 | mask << X86_MASK_SHIFT;
}

static inline unsigned x86_code(uint64_t config)
{
	return (unsigned)((config & 0xff) | (config >> 32 & 0xf) << 8);
}

static inline unsigned x86_mask(uint64_t config)
{
	return config >> X86_MASK_SHIFT & 0xff;
}

/* The bits that make an event count the cycles in which it happens at least that often. */
static inline uint64_t x86_at_least(unsigned times)
{
	return (uint64_t)times << X86_COUNTER_MASK_SHIFT;
}

/* On Intel: one of the top-down metrics, which are shares of the `slots` counter. */
static inline bool x86_is_metric(uint64_t config)
{
	return !x86_code(config) && (x86_mask(config) & 0xf0) == 0x80;
}
