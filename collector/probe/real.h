/* Floating-point numbers of 4 or 8 bytes, held as their bits. */
#pragma once

#include <math.h>

#include "collector/probe/value.h"

static inline double real_of(uint64_t bits, unsigned size)
{
	union {
		uint64_t bits;
		double wide;
		float narrow;
	} number = { bits };

	return size == 8 ? number.wide : number.narrow;
}

/* Rounds to nearest. Which NaN an operation gives is not modelled, so a NaN is unknown. */
static inline struct value real_value(double real, unsigned size)
{
	struct value value = value_unless(isnan(real), 0);
	float narrow = size == 8 ? 0 : (float)real;

	if (size == 8)
		memcpy(&value.bits, &real, sizeof(real));
	else
		memcpy(&value.bits, &narrow, sizeof(narrow));
	return value;
}

static inline bool real_is_denormal(struct value value, unsigned size)
{
	uint64_t magnitude = value.bits & size_mask(size) >> 1;

	return !value.unknown && magnitude && magnitude < 1ULL << (size == 8 ? 52 : 23);
}

/* Bits, so that a predicate is a set of them. */
enum order {
	LESS = 1,
	EQUAL = 2,
	GREATER = 4,
	UNORDERED = 8,
};

static inline enum order real_order(double x, double y)
{
	if (isunordered(x, y))
		return UNORDERED;
	return x < y ? LESS : x > y ? GREATER : EQUAL;
}
