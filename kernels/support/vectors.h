/* The widest vectors of this build, for counter-cases that must be vectorised at any -O level. */
#pragma once

#include <stdint.h>

#if defined(__AVX512BW__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

#define VECTOR __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias))
typedef uint8_t vector_u8 VECTOR;
typedef uint16_t vector_u16 VECTOR;
typedef int32_t vector_i32 VECTOR;
typedef uint32_t vector_u32 VECTOR;
typedef float vector_float VECTOR;
typedef double vector_double VECTOR;

enum {
	FLOAT_LANES = VECTOR_BYTES / sizeof(float),
	DOUBLE_LANES = VECTOR_BYTES / sizeof(double),
};

/* The vector that starts at an address, to read or to assign. */
#define BYTES_AT(address) (*(vector_u8 *)(address))
#define SHORTS_AT(address) (*(vector_u16 *)(address))
#define WORDS_AT(address) (*(vector_u32 *)(address))
#define FLOATS_AT(address) (*(vector_float *)(address))
#define DOUBLES_AT(address) (*(vector_double *)(address))

/* Makes the compiler compute a number or vector that belongs in a floating-point register. */
#if defined(__x86_64__)
#define KEEP_REAL(value) __asm__ volatile("" : : "v"(value))
#else
#define KEEP_REAL(value) __asm__ volatile("" : : "w"(value))
#endif
