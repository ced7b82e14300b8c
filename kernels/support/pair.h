/* Writes a fault and its counter-case as one body, so that the two differ only where it says. */
#pragma once

#include "kernels/kernel.h"

#define PAIR_INLINE static inline __attribute__((always_inline))
#define PAIR_UNUSED __attribute__((unused))

/* The copy with no filler keeps the loop as tight as a programmer would have written it. */
#define PAIR_SIDE(tag, name, side, slow)                                                           \
	KERNEL_FUNCTION void name##_##side(void *state, uint64_t n)                                \
	{                                                                                          \
		unsigned filler = ((struct tag *)state)->filler;                                   \
                                                                                                   \
		for (; n; n--) {                                                                   \
			if (filler)                                                                \
				name##_unit(state, slow, filler);                                  \
			else                                                                       \
				name##_unit(state, slow, 0);                                       \
			KERNEL_KEEP(state);                                                        \
		}                                                                                  \
	}
#define PAIR_BODY(tag, name)                                                                       \
	PAIR_INLINE void name##_unit(PAIR_UNUSED struct tag *s, PAIR_UNUSED bool slow,             \
				     PAIR_UNUSED unsigned filler)

/* Heads the body of one unit. It sees the state `s`, a `struct tag` with a member `filler`, and the
 * constant `slow`. Defines name_slow() and name_fast(); ALIKE defines only the second. */
#define PAIR(tag, name)                                                                            \
	PAIR_BODY(tag, name);                                                                      \
	PAIR_SIDE(tag, name, slow, true) PAIR_SIDE(tag, name, fast, false) PAIR_BODY(tag, name)
#define ALIKE(tag, name)                                                                           \
	PAIR_BODY(tag, name);                                                                      \
	PAIR_SIDE(tag, name, fast, false) PAIR_BODY(tag, name)

/* Members of a kernel_family. */
#define PAIR_OF(name) .slow = name##_slow, .fast = name##_fast
