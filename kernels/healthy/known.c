/* Loops in assembly whose every operation is counted by construction, for `advise audit`. Their
 * mixtures differ enough that a fit can tell each operation from the others. */
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "kernels/healthy/corpus.h"

enum {
	MOST_PAGES = 16,
};

struct state {
	char *memory;
	size_t page;
};

/* Each piece is one instruction, unless its comment says otherwise. Loads and stores keep to
 * different lines, and nothing waits for a result. */
#if defined(__x86_64__)
#define LOAD "mov (%[memory]), %%rax\n"
#define STORE "mov %[page], 128(%[memory])\n"
#define ARITHMETIC "lea 1(%[page]), %%rdx\n"
#define COMPARE "cmp %[page], %[page]\n"
#define TAKEN "je 2f\n nop\n 2:\n" /* the nop is skipped */
#define NOT_TAKEN "jne 3f\n"
#define SYSTEM_CALL "mov %[getppid], %%eax\n syscall\n" /* 2 */
#define DROP_PAGES					/* 5 */                                    \
	"mov %[memory], %%rdi\n mov %[bytes], %%rsi\n mov %[advice], %%edx\n"                      \
	"mov %[madvise], %%eax\n syscall\n"
#define FIRST_PAGE "mov %[memory], %%rdi\n"
#define TOUCH_PAGE "mov %[page], (%%rdi)\n add %[page], %%rdi\n" /* 2 */
#define REPEAT "sub $1, %[rounds]\n jnz 1b\n"			 /* 2 */
#define CLOBBERED "rax", "rcx", "rdx", "rsi", "rdi", "r11"
#elif defined(__aarch64__)
#define LOAD "ldr x0, [%[memory]]\n"
#define STORE "str %[page], [%[memory], 128]\n"
#define ARITHMETIC "add x2, %[page], 1\n"
#define COMPARE "cmp %[page], %[page]\n"
#define TAKEN "b.eq 2f\n nop\n 2:\n"
#define NOT_TAKEN "b.ne 3f\n"
#define SYSTEM_CALL "mov x8, %[getppid]\n svc 0\n"
#define DROP_PAGES                                                                                 \
	"mov x0, %[memory]\n mov x1, %[bytes]\n mov x2, %[advice]\n mov x8, %[madvise]\n svc 0\n"
#define FIRST_PAGE "mov x1, %[memory]\n"
#define TOUCH_PAGE "str %[page], [x1]\n add x1, x1, %[page]\n"
#define REPEAT "subs %[rounds], %[rounds], 1\n b.ne 1b\n"
#define CLOBBERED "x0", "x1", "x2", "x8"
#endif

#define TIMES(count, piece) ".rept " #count "\n" piece ".endr\n"
#define IF_ANY(count, piece) ".if " #count "\n" piece ".endif\n"

/* One unit is `turns` turns of a loop with that many of each piece. */
// clang-format off
#define KNOWN_KERNEL(name, turns, arithmetic, loads, stores, taken, not_taken, calls, faults)      \
	KERNEL_FUNCTION void name(void *context, uint64_t n)                                       \
	{                                                                                          \
		const struct state *state = context;                                               \
		uint64_t rounds = n * (turns);                                                     \
                                                                                                   \
		if (rounds)                                                                        \
			__asm__ volatile(                                                          \
				".p2align 4\n 1:\n" COMPARE                                        \
				TIMES(loads, LOAD) TIMES(taken, TAKEN)                             \
				TIMES(stores, STORE) TIMES(not_taken, NOT_TAKEN)                   \
				TIMES(arithmetic, ARITHMETIC) TIMES(calls, SYSTEM_CALL)            \
				IF_ANY(faults, DROP_PAGES FIRST_PAGE) TIMES(faults, TOUCH_PAGE)    \
				REPEAT "3:\n"                                                      \
				: [rounds] "+&r"(rounds)                                           \
				: [memory] "r"(state->memory), [page] "r"(state->page),            \
				  [bytes] "r"(state->page * (faults)), [advice] "i"(MADV_DONTNEED),\
				  [getppid] "i"(SYS_getppid), [madvise] "i"(SYS_madvise)           \
				: CLOBBERED, "cc", "memory");                                      \
	}                                                                                          \
	static const struct kernel_operation name##_operations[] = {                               \
		{ "instructions", (turns) * (3 + (arithmetic) + (loads) + (stores) + (taken) +     \
					     (not_taken) + 2 * (calls) + 2 * (faults) +            \
					     6 * ((faults) > 0)) },                                \
		{ "loads", (turns) * (loads) },                                                    \
		{ "stores", (turns) * ((stores) + (faults)) },                                     \
		{ "taken-branches", (turns) * ((taken) + 1) },                                     \
		{ "not-taken-branches", (turns) * (not_taken) },                                   \
		{ "faults", (turns) * (faults) },                                                  \
		{ "syscalls", (turns) * ((calls) + ((faults) > 0)) },                              \
		{ NULL, 0 },                                                                       \
	}

/*                                  turns arithmetic loads stores taken not-taken calls faults */
KNOWN_KERNEL(known_arithmetic,        32,     40,      0,     0,    0,      0,      0,    0);
KNOWN_KERNEL(known_loads,             32,      4,     24,     0,    0,      0,      0,    0);
KNOWN_KERNEL(known_stores,            32,      4,      0,    16,    0,      0,      0,    0);
KNOWN_KERNEL(known_taken,             32,      4,      0,     0,    4,      0,      0,    0);
KNOWN_KERNEL(known_not_taken,         32,      8,      0,     0,    0,      8,      0,    0);
KNOWN_KERNEL(known_copy,              32,      2,     12,    12,    0,      0,      0,    0);
KNOWN_KERNEL(known_search,            32,      8,      8,     0,    1,      4,      0,    0);
KNOWN_KERNEL(known_update,            32,     16,      3,     8,    2,      1,      0,    0);
KNOWN_KERNEL(known_system_calls,       8,      0,      0,     0,    0,      0,      4,    0);
KNOWN_KERNEL(known_work_and_calls,     8,    200,     90,    30,    2,      8,      1,    0);
KNOWN_KERNEL(known_faults,             1,      0,      0,     0,    0,      0,      0,   16);
KNOWN_KERNEL(known_faults_and_calls,   1,      0,      0,     0,    0,      0,     12,    4);
// clang-format on

static void *setup(const struct kernel_params *params)
{
	struct state *state = params->allocate(params, sizeof(*state));

	state->page = (size_t)sysconf(_SC_PAGESIZE);
	state->memory = params->allocate(params, MOST_PAGES * state->page);
	return state;
}

/* Those that enter the kernel do it far too often to pass as healthy in that respect. */
#define SYSTEM_FAULTS "small-syscalls,page-faults,malloc-churn"
#define FAMILY(name, faults)                                                                       \
	{                                                                                          \
		NAME_OF(name), setup, .fast = (name), .also = (faults), .known = name##_operations \
	}
#define NAME_OF(name) #name

static const struct kernel_family families[] = {
	FAMILY(known_arithmetic, NULL),
	FAMILY(known_loads, NULL),
	FAMILY(known_stores, NULL),
	FAMILY(known_taken, NULL),
	FAMILY(known_not_taken, NULL),
	FAMILY(known_copy, NULL),
	FAMILY(known_search, NULL),
	FAMILY(known_update, NULL),
	FAMILY(known_system_calls, SYSTEM_FAULTS),
	FAMILY(known_work_and_calls, SYSTEM_FAULTS),
	FAMILY(known_faults, SYSTEM_FAULTS),
	FAMILY(known_faults_and_calls, SYSTEM_FAULTS),
};

HEALTHY_REGISTER(families);
