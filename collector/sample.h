/* What the capture sees of one thread at one moment. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#ifdef __x86_64__
#define SNAPSHOT_SP 7
#define SNAPSHOT_FP 6
#define THREAD_LOCALS_BELOW true /* the thread pointer */
#else
#define SNAPSHOT_SP 31
#define SNAPSHOT_FP 29
#define THREAD_LOCALS_BELOW false
#endif

struct vector_registers {
	uint8_t vectors[32][64]; /* zmm0-31, or v0-31 in the first 16 bytes */
	uint64_t masks[8];	 /* k0-7 */
};

/* User-mode state. */
struct snapshot {
	uint64_t pc;
	uint64_t registers[32];			/* by DWARF number */
	uint32_t known;				/* bit n: registers[n] is valid */
	uint64_t flags;				/* RFLAGS or PSTATE */
	uint64_t thread_pointer;		/* FS base or TPIDR_EL0; 0 if unknown */
	const struct vector_registers *vectors; /* NULL if unknown */
	bool foreign;				/* a 32-bit program: only `pc` can be used */
	/* A copy of the stack from `stack_address` up, taken with the registers. May be empty. */
	const uint8_t *stack;
	uint64_t stack_address;
	size_t stack_size;
};

enum sample_kind {
	SAMPLE_RUNNING,
	SAMPLE_BLOCKED, /* only `pc`, the stack pointer and the stack are known */
};

/* Valid only during the call that delivers it. */
struct sample {
	enum sample_kind kind;
	pid_t pid, tid;
	double time;	/* clock_seconds() */
	double seconds; /* of this thread's time that it stands for */
	/* A light one only shows where the time goes. What is costly to find out is left to the
	 * thread's next full one, which stands for these `light_seconds` as well. */
	bool light;
	double light_seconds;
	bool in_kernel;	 /* the thread was seen in a system call or a fault */
	bool at_syscall; /* `pc` is right behind a system call, which it is in or has just left */
	struct snapshot snapshot;

	long syscall; /* the call that it is blocked in or leaving, or -1 if none or unknown */
	uint64_t syscall_arguments[6];
};
