/* Files for the system kernels. They have no name, so nothing is left behind. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

/* Opens an empty file on disk for reading and writing, with `flags` added. Returns the descriptor,
 * or -1 if /var/tmp cannot be written. */
int scratch_open(int flags);

/* The same, holding `bytes` of lines of text. */
int scratch_open_text(size_t bytes);

/* Returns `result`, or ends the process with a message if it is negative: a call that fails is
 * fast, and would be measured as if it had worked. */
ssize_t scratch_check(ssize_t result);

/* The same for the result of an allocation, which the compiler may then not optimise away. */
static inline void *scratch_block(void *block)
{
	if (!block) {
		scratch_check(-1);
		__builtin_unreachable();
	}
	__asm__ volatile("" : : "r"(block) : "memory");
	return block;
}
