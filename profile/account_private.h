/* What the files that build an account share. */
#pragma once

#include "base/map.h"
#include "profile/account.h"

/* A stack with time. */
struct timed_stack {
	const struct recording *recording;
	const struct stack *stack;
	double standstill;
	double seconds; /* running and standstill */
	double variance;
	struct frame place; /* as stack_spot() gives it */
	const char *inlined;
	const char *runtime;
};

struct timed_stacks {
	ARRAY_FIELDS(struct timed_stack);
};

static inline uint64_t system_call_key(const char *name, const struct frame *caller)
{
	return hash_text(frame_function_key(caller), name);
}

static inline uint64_t wait_key(enum wait_kind kind, const struct frame *place)
{
	return hash_mix(frame_spot_key(place), kind);
}

/* How many equal samples would measure `time` with that variance. */
static inline double equal_samples(double time, double variance)
{
	return variance > 0 ? time * time / variance : 0;
}

/* Frees its strings. */
void hot_spot_clear(struct hot_spot *spot);

/* Puts every list in its order. */
void account_sort(struct account *account);

/* Adds account->functions, with shares of account->seconds. */
void account_add_functions(struct account *account, const struct timed_stacks *stacks);
void function_lines_sort(struct function_time *function);
void function_lines_clear(struct function_time *function);
