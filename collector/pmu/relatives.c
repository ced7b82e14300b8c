/* Intel's events that take a second register. Its values are too many to search, but change little
 * from one generation to the next, so those of the latest core that libpfm4 knows are tried. */
#include <errno.h>
#include <unistd.h>

#include "collector/pmu/group.h"
#include "collector/pmu/listing.h"
#include "collector/pmu/x86.h"

enum {
	/* The off-core register has a bit for each kind of request, and then the responses. */
	ANY_RESPONSE = 1 << 16,
	FRONT_END_CODE = 0xc6,
	/* The fields of its register: what to count, and for a gap, how many slots it spans. */
	LAST_FRONT_END_CAUSE = 0x1f,
	FRONT_END_WIDTH_SHIFT = 20,
	WIDEST_FRONT_END = 7,
};

bool listing_has_second_register(uint64_t config)
{
	/* The driver checks config1 against the register's bits, and else ignores it. */
	struct event with = listing_core_event(config, UINT64_MAX);
	struct event without = listing_core_event(config, 0);
	int fd = counter_open(&with);
	bool refused = fd == -EINVAL;

	if (refused)
		fd = counter_open(&without);
	if (fd >= 0)
		close(fd);
	return refused && fd != -EINVAL;
}

/* 0 if none has one. */
static uint64_t first_with_register(const uint64_t *configs)
{
	while (*configs && !listing_has_second_register(*configs))
		configs++;
	return *configs;
}

static void add_front_end(struct listing *listing, uint64_t config, uint64_t value)
{
	uint64_t width = value >> FRONT_END_WIDTH_SHIFT;

	listing_add_bare(listing, config, value);
	/* A later core is wider, and has a gap only when more slots are empty. */
	if (width > 4 && width < WIDEST_FRONT_END)
		listing_add_bare(listing, config, value + (1 << FRONT_END_WIDTH_SHIFT));
}

void listing_add_relatives(struct event_table *events)
{
	static const uint64_t off_core_configs[] = { 0x012a, 0x01b7, 0 };
	static const uint64_t front_end_configs[] = { 0x01c6, 0x03c6, 0 };
	uint64_t off_core = first_with_register(off_core_configs);
	uint64_t front_end = first_with_register(front_end_configs);
	struct listing listing = listing_of(events);
	struct event_table known = { 0 };

	if ((off_core || front_end) && !listing_add_table(&known, "spr"))
		listing_add_table(&known, "icx");
	ARRAY_EACH(event, known) {
		uint64_t config = event->config & X86_CODE_AND_MASK;

		if (off_core && (config == off_core_configs[0] || config == off_core_configs[1]))
			listing_add_bare(&listing, off_core, event->config1);
		if (front_end && x86_code(config) == FRONT_END_CODE)
			add_front_end(&listing, front_end, event->config1);
	}
	for (uint64_t request = 1; off_core && request < ANY_RESPONSE; request <<= 1)
		listing_add_bare(&listing, off_core, request | ANY_RESPONSE);
	for (uint64_t cause = 1; front_end && cause <= LAST_FRONT_END_CAUSE; cause++)
		listing_add_bare(&listing, front_end, cause);
	event_table_clear(&known);
	map_clear(&listing.by_encoding);
}
