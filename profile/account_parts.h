/* What the files that build an account share. Until it is finished, its shares hold seconds. */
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
	const struct frame *place, *function; /* as stack_place() gives them */
	const char *runtime;
};

struct timed_stacks {
	ARRAY_FIELDS(struct timed_stack);
};

/* Sorts an array of structs by a field, the largest first, and keeps the order of equal ones. */
#define SORT_DOWN(array, field)                                                                    \
	g_qsort_with_data((array).at, (int)(array).n, sizeof(*(array).at), compare_down_at,        \
			  GSIZE_TO_POINTER(offsetof(__typeof__(*(array).at), field)))

int compare_down_at(const void *a, const void *b, void *offset);

/* Adds account->functions, with shares of account->seconds. */
void account_add_functions(struct account *account, const struct timed_stacks *stacks);
void function_lines_clear(struct function_time *function);
