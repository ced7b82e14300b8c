/* Walks a thread's stack, frame by frame. */
#pragma once

#include "collector/symbols/space.h"

#define UNWIND_WINDOW 4096

struct unwinder {
	struct address_space *space;
	const struct snapshot *snapshot;
	uint64_t pc;
	struct code_address code; /* of the pc, or of the call before a return address */
	uint64_t registers[32];
	uint32_t known;
	bool at_call; /* `pc` is a return address */

	/* The part of the live stack that was read last. */
	uint64_t window_address;
	size_t window_size;
	uint8_t window[UNWIND_WINDOW];
};

void unwinder_start(struct unwinder *unwinder, struct address_space *space,
		    const struct snapshot *snapshot);
/* Moves to the caller. Returns false at the end, and where the way on is in doubt. */
bool unwinder_step(struct unwinder *unwinder);
