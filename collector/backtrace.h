/* A sample's backtrace, at a bounded length and cost however deep the stack is. */
#pragma once

#include "collector/symbols/symbols.h"

enum {
	/* So many frames are kept as they are. Of those beyond, each address is kept once. */
	INNER_FRAMES = 128,
	OUTER_FRAMES = 128,
	BACKTRACE_ROOM = INNER_FRAMES + OUTER_FRAMES + 1, /* with a borrowed one */
};

struct backtrace {
	uint64_t addresses[INNER_FRAMES + 1]; /* the pc, then return addresses */
	size_t n_addresses;
	struct code_address code[BACKTRACE_ROOM]; /* the pc, then an address inside each call */
	size_t depth;
	bool borrowed; /* the last is no caller, but the user's code that the thread ran last */
};

/* What is remembered of each thread. */
struct backtracer;

struct backtracer *backtracer_new(struct symbols *symbols);
void backtracer_free(struct backtracer *backtracer);

void backtrace_take(struct backtrace *backtrace, struct backtracer *backtracer,
		    struct address_space *space, const struct sample *sample);
