/* Finds the events of an x86 core that no table describes, by counting candidates while kernels
 * run. docs/events.md has the method. */
#pragma once

#include "profile/event.h"

enum {
	SEARCH_CODES = 0x300, /* AMD's; Intel's end at 0xff */
	SEARCH_MASKS = 0x100,
};

/* What is known so far. It holds no pointer, so that a kernel's process can hand it back. */
struct search {
	unsigned kernels; /* that it has been through */
	struct searched_code {
		bool responds;
		bool weighs_masks; /* its count is multiplied by the mask, as in Intel's stalls */
		uint8_t group_size;
		uint16_t masks[SEARCH_MASKS]; /* what was found for each */
	} codes[SEARCH_CODES];
};

/* Starts from the events that have names already. The caller g_free()s it. */
struct search *search_new(const struct event_table *named);

/* Counts candidates around calls of `work`, which runs one kernel briefly. If `seconds` do not
 * suffice for all codes, the next kernel starts with others. */
void search_on_kernel(struct search *search, void (*work)(void *), void *context, double seconds);

/* Adds what was found, under bare names such as "pmu:r8203"; and, untried, the values that related
 * cores take in their second registers. */
void search_list(const struct search *search, struct event_table *events);
