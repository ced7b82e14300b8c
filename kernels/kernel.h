/* How to write a pathology. Installed as <advise/kernel.h>; it needs nothing else of ours. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KERNEL_ABI 1

/* One variant of a family. The sweep draws these from the seed. */
struct kernel_params {
	uint64_t seed;
	double size;	 /* 0 to 1: how much data or code, within the family's own range */
	double rate;	 /* 0 to 1: how often the fault strikes, within the family's own range */
	unsigned filler; /* rounds of kernel_filler() per iteration: 0 to 8, and often 0 */
	size_t l1_bytes, l2_bytes, l3_bytes;
	unsigned cpus;

	/* Zeroed, page-aligned memory on small pages, already faulted in, that lives until after
	 * teardown. It never returns NULL. */
	void *(*allocate)(const struct kernel_params *params, size_t bytes);
};

/* Operations in one unit of `n`, where they are known exactly. For `advise audit`. */
struct kernel_operation {
	const char *name; /* NULL ends a list */
	double count;
};

/* One way to write the fault. `slow` and `fast` do the same job `n` times on the same state, and
 * may be called in any order. One unit of `n` should take from 1 us to 1 ms. */
struct kernel_family {
	const char *name;
	/* Returns the state, or NULL if the family cannot run on this machine. */
	void *(*setup)(const struct kernel_params *params);
	void (*slow)(void *state, uint64_t n); /* NULL in a look-alike, which has no fault */
	void (*fast)(void *state, uint64_t n); /* the counter-case, or the look-alike itself */
	void (*teardown)(void *state);	       /* may be NULL */
	/* KERNEL_GUILTY(function) that has the fault, if `slow` spends time in innocent ones too.
	 */
	void (*guilty)(void);
	/* Other pathologies that `slow` really has, separated by commas. Without this, the family
	 * teaches that it has none of them. */
	const char *also;
	const struct kernel_operation *known; /* of `fast`; may be NULL */
};

enum pathology_flag {
	PATHOLOGY_BLOCKS = 1, /* it costs time off the CPU too */
};

/* A pathology's words. The healthy set has a NULL name and no words. */
struct pathology {
	const char *name;
	const char *group;
	const char *headline; /* the problem, in one clause */
	const char *help;     /* the fix, in one sentence */
	const char *what, *why, *leave;
	const char *before, *after; /* code */
	unsigned flags;
};

/* One file's kernels as one compiler built them. */
struct kernel_set {
	unsigned abi;
	unsigned isa_level; /* x86-64 micro-architecture level that the code needs, or 0 */
	const char *flavour;
	const struct pathology *pathology;
	const struct kernel_family *families;
	size_t n_families;
};

#ifndef KERNEL_FLAVOUR
#define KERNEL_FLAVOUR "user"
#endif
#ifndef KERNEL_ISA_LEVEL
#define KERNEL_ISA_LEVEL 0
#endif

/* The linker gathers every file's set in one section, so there is no list to keep. */
extern const struct kernel_set *const __start_advise_kernels[]
	__attribute__((weak, visibility("hidden")));
extern const struct kernel_set *const __stop_advise_kernels[]
	__attribute__((weak, visibility("hidden")));
const struct kernel_set *const *advise_kernel_sets(size_t *n);

/* Ends each file: its pathology and its array of families. */
#define KERNEL_REGISTER(words, list)                                                               \
	__attribute__((weak)) const struct kernel_set *const *advise_kernel_sets(size_t *n)        \
	{                                                                                          \
		*n = ((uintptr_t)__stop_advise_kernels - (uintptr_t)__start_advise_kernels) /      \
		     sizeof(void *);                                                               \
		return __start_advise_kernels;                                                     \
	}                                                                                          \
	static const struct kernel_set kernel_set = {                                              \
		KERNEL_ABI, KERNEL_ISA_LEVEL, KERNEL_FLAVOUR,                                      \
		&(words),   (list),	      sizeof(list) / sizeof((list)[0])                     \
	};                                                                                         \
	static const struct kernel_set *const kernel_set_entry                                     \
		__attribute__((used, section("advise_kernels"))) = &kernel_set

#define KERNEL_GUILTY(function) ((void (*)(void))(function))

/* Keeps a function whole: not inlined, cloned or specialised. */
#ifdef __clang__
#define KERNEL_FUNCTION static __attribute__((noinline, used))
#else
#define KERNEL_FUNCTION static __attribute__((noipa))
#endif

/* The compiler must compute this value, and that memory is read and changed here. */
#define KERNEL_KEEP(value) __asm__ volatile("" : : "g"(value) : "memory")
/* The compiler forgets what it knew of this integer or pointer. It costs no instruction. */
#define KERNEL_HIDE(variable) __asm__ volatile("" : "+r"(variable))

/* SplitMix64. */
static inline uint64_t kernel_random(uint64_t *state)
{
	uint64_t z = *state += 0x9e3779b97f4a7c15ULL;

	z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
	z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
	return z ^ (z >> 31);
}

/* From 0 up to 1. */
static inline double kernel_uniform(uint64_t *state)
{
	return (double)(kernel_random(state) >> 11) * 0x1p-53;
}

/* `low` at 0 and `high` at 1, on a logarithmic scale. */
static inline size_t kernel_between(size_t low, size_t high, double position)
{
	return (size_t)((double)low * __builtin_pow((double)high / (double)low, position));
}

/* Healthy work on `value`, to dilute a fault inside its own loop. Nothing waits for the result. */
static inline __attribute__((always_inline)) void kernel_filler(uint64_t value, unsigned rounds)
{
	for (unsigned i = 0; i < rounds; i++) {
		uint64_t a = (value + i) * 5, b = (value >> 3) ^ i, c = (value << 2) - i;

		__asm__ volatile("" : : "r"(a ^ (b >> 1)), "r"((b & c) + 7));
	}
}
