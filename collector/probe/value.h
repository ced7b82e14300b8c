/* Integers of which any bit may be unknown. Sizes are in bytes: 1, 2, 4 or 8. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* An unknown bit holds no particular value in `bits`. */
struct value {
	uint64_t bits, unknown;
};

#define VALUE_UNKNOWN ((struct value){ 0, UINT64_MAX })

static inline struct value value_known(uint64_t bits)
{
	return (struct value){ bits, 0 };
}

/* `bits`, or nothing at all if any bit of `doubt` is set. */
static inline struct value value_unless(uint64_t doubt, uint64_t bits)
{
	return (struct value){ bits, doubt ? UINT64_MAX : 0 };
}

/* The result of an addition or multiplication, where doubt spreads only upwards. */
static inline struct value value_carried(uint64_t doubt, uint64_t bits)
{
	return (struct value){ bits, doubt | -doubt };
}

/* The bits that are known to be set. */
static inline uint64_t value_ones(struct value value)
{
	return value.bits & ~value.unknown;
}

static inline struct value value_not(struct value value)
{
	return (struct value){ ~value.bits, value.unknown };
}

static inline struct value value_or(struct value a, struct value b)
{
	return (struct value){ a.bits | b.bits,
			       (a.unknown | b.unknown) & ~(value_ones(a) | value_ones(b)) };
}

static inline struct value value_and(struct value a, struct value b)
{
	return value_not(value_or(value_not(a), value_not(b)));
}

static inline struct value value_xor(struct value a, struct value b)
{
	return (struct value){ a.bits ^ b.bits, a.unknown | b.unknown };
}

static inline struct value value_masked(struct value value, uint64_t mask)
{
	return (struct value){ value.bits & mask, value.unknown & mask };
}

static inline struct value value_left(struct value value, uint64_t count)
{
	return count < 64 ? (struct value){ value.bits << count, value.unknown << count }
			  : value_known(0);
}

static inline struct value value_right(struct value value, uint64_t count)
{
	return count < 64 ? (struct value){ value.bits >> count, value.unknown >> count }
			  : value_known(0);
}

/* Replaces the bits in `mask`. */
static inline void value_merge(struct value *into, struct value from, uint64_t mask)
{
	into->bits = (into->bits & ~mask) | (from.bits & mask);
	into->unknown = (into->unknown & ~mask) | (from.unknown & mask);
}

/* Bit `n`, as 0 or 1. */
static inline struct value value_bit(struct value value, unsigned n)
{
	return value_masked(value_right(value, n), 1);
}

/* 1 if it is zero, else 0. */
static inline struct value value_is_zero(struct value value)
{
	return (struct value){ !value.bits, value.unknown && !value_ones(value) };
}

/* `yes` if the condition is 1, `no` if it is 0, and what they share if it is unknown. */
static inline struct value value_select(struct value condition, struct value yes, struct value no)
{
	if (condition.unknown)
		return (struct value){ no.bits, yes.unknown | no.unknown | (yes.bits ^ no.bits) };
	return condition.bits ? yes : no;
}

static inline uint64_t low_bits(unsigned count)
{
	return count < 64 ? (1ULL << count) - 1 : UINT64_MAX;
}

static inline uint64_t size_mask(unsigned size)
{
	return UINT64_MAX >> ((64 - 8 * size) & 63);
}

static inline int64_t sign_extend(uint64_t bits, unsigned size)
{
	unsigned spare = (64 - 8 * size) & 63;

	return (int64_t)(bits << spare) >> spare;
}

static inline struct value value_signed(struct value value, unsigned size)
{
	return (struct value){ sign_extend(value.bits, size), sign_extend(value.unknown, size) };
}

static inline uint64_t shift_in_sign(int64_t number, uint64_t count)
{
	uint64_t sign = number < 0 ? UINT64_MAX : 0;

	return sign ^ (count < 64 ? (number ^ sign) >> count : 0);
}

static inline struct value value_right_signed(struct value value, uint64_t count, unsigned size)
{
	return (struct value){ shift_in_sign(sign_extend(value.bits, size), count),
			       shift_in_sign(sign_extend(value.unknown, size), count) };
}

static inline struct value value_rotate_left(struct value value, uint64_t count, unsigned size)
{
	count &= 8 * size - 1;
	return value_masked(
		value_or(value_left(value, count), value_right(value, 8 * size - count)),
		size_mask(size));
}

#define CRC32C_POLYNOMIAL 0x82f63b78u

/* A 32-bit CRC, lowest bit first, after `size` more bytes of data. */
static inline struct value value_crc(struct value crc, struct value data, unsigned size,
				     uint32_t polynomial)
{
	struct value sum = value_xor(crc, value_masked(data, size_mask(size)));

	for (unsigned i = 0; i < 8 * size; i++)
		sum.bits = sum.bits >> 1 ^ (polynomial & -(sum.bits & 1));
	return value_masked(value_unless(sum.unknown, sum.bits), UINT32_MAX);
}

/* Unaligned little-endian accesses. Each case has a constant size, and so is one instruction. */
static inline uint64_t word_get(const uint8_t *from, size_t size)
{
	uint64_t quad;
	uint32_t single;
	uint16_t half;

	switch (size) {
	case 8:
		memcpy(&quad, from, 8);
		return quad;
	case 4:
		memcpy(&single, from, 4);
		return single;
	case 2:
		memcpy(&half, from, 2);
		return half;
	default:
		return *from;
	}
}

static inline void word_put(uint8_t *to, uint64_t word, size_t size)
{
	if (size == 8)
		memcpy(to, &word, 8);
	else if (size == 4)
		memcpy(to, &word, 4);
	else if (size == 2)
		memcpy(to, &word, 2);
	else
		*to = (uint8_t)word;
}
