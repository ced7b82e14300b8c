/* Gives an overflow, which has only an address, the site of a clock's sample near it.
 *
 * So no overflow is unwound: a precise one's address does not even match the registers that come
 * with it. A function with several callers has its events divided as its time lately was. */
#pragma once

#include "base/map.h"
#include "collector/symbols/symbols.h"

enum {
	LANDINGS_KEPT = 48, /* the latest, in each function */
};

struct function_landings {
	struct landing {
		uint32_t offset,
			site; /* the low bits of the offset tell places in a function apart */
	} * at;
	size_t seen;
};

/* Of one thread. A zeroed one is empty. */
struct landings {
	ARRAY(struct function_landings) functions;
	struct map by_key;
};

void landings_add(struct landings *landings, uint64_t function, uint64_t offset, size_t site);

/* NONE only while there is no landing at all. */
size_t landings_find(const struct landings *landings, uint64_t function, uint64_t offset);

void landings_clear(struct landings *landings);
