/* What every C template may use without including or defining it. */
#pragma once

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;

struct instance {
	void (*setup)(void);
	u64 (*step)(void);
};

#define FOR(i, n) for (long i = 0; i < (long)(n); i++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define SWAP(a, b)                                                                                 \
	do {                                                                                       \
		__typeof__(a) was_ = (a);                                                          \
		(a) = (b);                                                                         \
		(b) = was_;                                                                        \
	} while (0)

/* Zeroed arrays that start on a page. Those of HUGE lie on huge pages, which are quick to map. */
#define NEW(type, n) ((type *)allocate(sizeof(type) * (size_t)(n), false))
#define HUGE(type, n) ((type *)allocate(sizeof(type) * (size_t)(n), true))
/* Sets each element to a value, which may use its index i. */
#define FILL(array, n, value) FOR(i, n)(array)[i] = (value)
/* Points `array` at n new elements, and fills them. */
#define MAKE(array, n, value)                                                                      \
	do {                                                                                       \
		size_t bytes_ = sizeof(*(array)) * (size_t)(n);                                    \
		(array) = allocate(bytes_, bytes_ >= (size_t)24 << 20);                            \
		FILL(array, n, value);                                                             \
	} while (0)

/* As if the function were in another file. */
#ifdef __clang__
#define NOINLINE __attribute__((noinline))
#else
#define NOINLINE __attribute__((noipa))
#endif

/* The compiler must compute this integer or pointer. */
#define KEEP(x) __asm__ volatile("" : : "r"(x))

void *allocate(size_t bytes, bool huge);
/* The numbers below n in random order. */
u32 *permutation(size_t n);
/* Words of random letters, spaces, punctuation and line ends: n bytes and a NUL. */
char *prose(size_t n);

/* The same number, which the compiler no longer knows. */
static inline u64 opaque(u64 x)
{
	__asm__("" : "+r"(x));
	return x;
}

/* The compiler must finish all stores, and may assume nothing of memory afterwards. Gives 0. */
static inline u64 used(const void *memory)
{
	__asm__ volatile("" : : "r"(memory) : "memory");
	return 0;
}

static inline u64 scramble(u64 x)
{
	x *= 0x9e3779b97f4a7c15;
	return (x ^ x >> 32) * 0xd6e8feb86659fd93;
}

/* Seeded random numbers: 64 bits, one below n (at most 2^32), and one from 0 up to 1. */
static inline u64 rnd(void)
{
	static u64 count;
	u64 x = scramble(++count);

	return x ^ x >> 32;
}

static inline u32 below(u64 n)
{
	return (u32)((rnd() >> 32) * n >> 32);
}

static inline double unit(void)
{
	return (double)(i64)(rnd() >> 11) * 0x1p-53;
}

/* A floating-point result as a checksum. */
static inline u64 bits(double x)
{
	u64 word;

	memcpy(&word, &x, sizeof(word));
	return word;
}
