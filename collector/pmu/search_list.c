/* Turns the search's findings into events. */
#include "collector/pmu/listing.h"
#include "collector/pmu/search.h"
#include "collector/pmu/search_findings.h"

enum {
	MOST_FOUND = 800,
};

static void list_findings(const struct search *search, struct listing *listing, unsigned finding,
			  uint64_t bits, size_t most)
{
	for (unsigned code = 0; code < SEARCH_CODES; code++)
		for (unsigned mask = 0; mask < SEARCH_MASKS && listing->events->n < most; mask++) {
			unsigned found = search->codes[code].masks[mask];
			uint64_t stall = finding == FOUND_STALL ? x86_at_least(mask) : 0;

			if (found & finding && !(found & LEFT_ALONE))
				listing_add_bare(listing, x86_config(code, mask) | stall | bits, 0);
		}
}

/* Whether the mask was found, and is not just the bits of smaller ones that were. */
static bool is_basic(const struct searched_code *known, unsigned mask)
{
	unsigned covered = 0;

	if (!(known->masks[mask] & FOUND_PLAIN))
		return false;
	for (unsigned part = (mask - 1) & mask; part; part = (part - 1) & mask)
		covered |= known->masks[part] & FOUND_PLAIN ? part : 0;
	return covered != mask;
}

/* The basic masks that have some of `any` and none of `none`, as one event. */
static void list_total(const struct searched_code *known, unsigned code, unsigned any,
		       unsigned none, struct listing *listing)
{
	unsigned all = 0;

	for (unsigned mask = 0; mask < SEARCH_MASKS; mask++)
		if (mask & any && !(mask & none) && is_basic(known, mask))
			all |= mask;
	if (all && !(known->masks[all] & LEFT_ALONE))
		listing_add_bare(listing, x86_config(code, all), 0);
}

/* A run has few counters, so a sum that one of them can count is worth having: that of the whole
 * code, of each half of its mask, and of all that shares a bit, such as loads that hit or miss. */
static void list_totals(const struct search *search, struct listing *listing)
{
	for (unsigned code = 0; code < SEARCH_CODES; code++) {
		const struct searched_code *known = &search->codes[code];

		if (!known->responds)
			continue;
		list_total(known, code, LOW_HALF | HIGH_HALF, 0, listing);
		list_total(known, code, LOW_HALF, HIGH_HALF, listing);
		list_total(known, code, HIGH_HALF, LOW_HALF, listing);
		for (unsigned bit = 1; bit < SEARCH_MASKS; bit <<= 1)
			list_total(known, code, bit, 0, listing);
	}
}

void search_list(const struct search *search, struct event_table *events)
{
	listing_add_relatives(events);

	struct listing listing = listing_of(events);
	size_t most = events->n + MOST_FOUND;

	list_findings(search, &listing, FOUND_PLAIN, 0, most);
	list_findings(search, &listing, FOUND_STALL, 0, most);
	list_totals(search, &listing);
	for (unsigned variant = 0; variant < VARIANTS; variant++)
		list_findings(search, &listing, FOUND_VARIANT << variant, variant_bits(variant),
			      most);
	map_clear(&listing.by_encoding);
}
