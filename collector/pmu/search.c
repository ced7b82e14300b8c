#include "collector/pmu/search.h"

#include <math.h>

#include "base/clock.h"
#include "collector/pmu/group.h"
#include "collector/pmu/listing.h"
#include "collector/pmu/search_findings.h"

enum {
	MOST_COUNTERS = 8,
	MOST_MASKS_OF_A_CODE = 40,
	LAST_STALL_MASK = 16,
	/* Each kernel tries one in so many of the masks that the probes leave out. */
	SLICES = 32,
	/* A verdict on a mask must hold in so many more runs. */
	CONFIRMATIONS = 2,
	/* Has no factor in common with the number of codes, so its multiples reach them all. */
	CODE_STRIDE = 97,
};

#define LEAST_COUNT 8.0 /* in one run; less says nothing */
/* Counters of one group see the same run. Those of different runs agree far less. */
#define TOLERANCE_TOGETHER 0.03
#define TOLERANCE_APART 0.3

/* One code, on one kernel. */
struct trial {
	unsigned code;
	struct searched_code *known;
	void (*work)(void *);
	void *context;
	double counts[SEARCH_MASKS];
};

struct candidates {
	size_t n;
	uint64_t configs[SEARCH_MASKS];
	double counts[SEARCH_MASKS];
};

static void propose(struct candidates *candidates, unsigned code, unsigned mask, uint64_t bits)
{
	candidates->configs[candidates->n++] = x86_config(code, mask) | bits;
}

/* Counts them in order, as many at once as the code allows. One that does not run counts 0. */
static void count(const struct trial *trial, struct candidates *candidates)
{
	struct event members[MOST_COUNTERS];
	const struct event_table table = { .at = members, .n = MOST_COUNTERS };

	for (size_t first = 0, size = trial->known->group_size; first < candidates->n;) {
		struct group group = { MIN(size, candidates->n - first), { 0 } };

		for (size_t i = 0; i < group.n; i++) {
			members[i] = listing_core_event(candidates->configs[first + i], 0);
			group.events[i] = i;
			candidates->counts[first + i] = 0;
		}
		if (group_count(&table, &group, trial->work, trial->context,
				&candidates->counts[first]) &&
		    group.n > 1) {
			size = group.n - 1;
			continue;
		}
		first += group.n;
		size = trial->known->group_size;
	}
}

static bool are_close(double a, double b, double tolerance)
{
	return fabs(a - b) <= tolerance * fmax(a, b) + LEAST_COUNT / 2;
}

static bool has(const struct trial *trial, unsigned mask, unsigned findings)
{
	return trial->known->masks[mask] & findings;
}

/* AMD's masks are sets of causes. Intel's often name a kind and a condition, one bit each. */
static bool is_probe(unsigned mask, bool intel)
{
	return mask == 0xff || __builtin_popcount(mask) <= (intel ? 2 : 1);
}

static void propose_stalls(const struct trial *trial, struct candidates *candidates)
{
	for (unsigned mask = 1; mask <= LAST_STALL_MASK; mask++)
		if (!has(trial, mask, LEFT_ALONE))
			propose(candidates, trial->code, mask, x86_at_least(mask));
}

static bool responds(const struct trial *trial, unsigned slice, bool intel)
{
	struct candidates probes = { 0 };

	for (unsigned mask = 0; mask < SEARCH_MASKS; mask++)
		if (!has(trial, mask, LEFT_ALONE) &&
		    (is_probe(mask, intel) || mask % SLICES == slice))
			propose(&probes, trial->code, mask, 0);
	if (intel)
		propose_stalls(trial, &probes);
	count(trial, &probes);
	for (size_t i = 0; i < probes.n; i++)
		if (probes.counts[i] >= LEAST_COUNT)
			return true;
	return false;
}

static bool contains(unsigned mask, unsigned part)
{
	return part && part != mask && (mask & part) == part;
}

static void propose_counted(const struct trial *trial, struct candidates *candidates, unsigned mask)
{
	candidates->counts[candidates->n] = trial->counts[mask];
	propose(candidates, trial->code, mask, 0);
}

/* The mask; then the largest masks within it that were found, and its other bits, if they count. */
static void list_parts(const struct trial *trial, unsigned mask, struct candidates *parts)
{
	unsigned covered = 0, largest_parts[SEARCH_MASKS], n = 0;

	propose_counted(trial, parts, mask);
	for (unsigned part = (mask - 1) & mask; part; part = (part - 1) & mask) {
		bool largest = has(trial, part, FOUND_PLAIN);

		for (unsigned i = 0; i < n && largest; i++)
			largest = !contains(largest_parts[i], part);
		if (!largest)
			continue;
		largest_parts[n++] = part;
		covered |= part;
		if (trial->counts[part] > 0)
			propose_counted(trial, parts, part);
	}
	for (unsigned bit = 1; bit < mask; bit <<= 1)
		if (mask & ~covered & bit && trial->counts[bit] > 0)
			propose_counted(trial, parts, bit);
}

/* A union counts at least what its largest part does, and at most their sum. */
static bool adds_up(const struct candidates *parts, double tolerance)
{
	double largest = 0, sum = 0;

	for (size_t i = 1; i < parts->n; i++) {
		largest = fmax(largest, parts->counts[i]);
		sum += parts->counts[i];
	}
	return are_close(parts->counts[0], CLAMP(parts->counts[0], largest, sum), tolerance);
}

static bool stays_explained(const struct trial *trial, struct candidates *parts)
{
	/* A first look, which spares most masks another run. */
	if (adds_up(parts, 3 * TOLERANCE_TOGETHER))
		return true;
	for (unsigned i = 0; i < CONFIRMATIONS; i++) {
		count(trial, parts);
		if (adds_up(parts, parts->n <= trial->known->group_size ? TOLERANCE_TOGETHER
									: TOLERANCE_APART))
			return true;
	}
	return false;
}

static bool is_union_of_others(const struct trial *trial, unsigned mask)
{
	struct candidates parts = { 0 };

	/* Some codes take a number in each half of the mask, and add the two counts. */
	if (mask & LOW_HALF && mask & HIGH_HALF) {
		propose_counted(trial, &parts, mask);
		propose_counted(trial, &parts, mask & LOW_HALF);
		propose_counted(trial, &parts, mask & HIGH_HALF);
		if (stays_explained(trial, &parts))
			return true;
		parts.n = 0;
	}
	list_parts(trial, mask, &parts);
	return stays_explained(trial, &parts);
}

static bool counts_the_same(const struct trial *trial, unsigned mask, unsigned other)
{
	struct candidates pair = { 0 };

	/* Bits that a code ignores are too common to give each mask another run. */
	if ((mask & other) == other &&
	    are_close(trial->counts[mask], trial->counts[other], TOLERANCE_TOGETHER))
		return true;
	if (!are_close(trial->counts[mask], trial->counts[other], 2 * TOLERANCE_APART))
		return false;
	propose(&pair, trial->code, mask, 0);
	propose(&pair, trial->code, other, 0);
	count(trial, &pair);
	return are_close(pair.counts[0], pair.counts[1], TOLERANCE_TOGETHER);
}

/* Whether this kernel shows that the mask counts something that those found so far do not. */
static bool is_new(const struct trial *trial, unsigned mask)
{
	unsigned found = 0;

	if (has(trial, mask, FOUND_PLAIN) || trial->counts[mask] < LEAST_COUNT ||
	    is_union_of_others(trial, mask))
		return false;
	/* A smaller mask that counts the same may have just missed LEAST_COUNT. */
	for (unsigned bit = 1; bit <= mask; bit <<= 1)
		if (mask & bit && trial->counts[mask ^ bit] > 0 &&
		    counts_the_same(trial, mask, mask ^ bit))
			return false;
	for (unsigned other = 0; other < SEARCH_MASKS; other++)
		if (has(trial, other, FOUND_PLAIN) &&
		    (++found == MOST_MASKS_OF_A_CODE || counts_the_same(trial, mask, other)))
			return false;
	return true;
}

static void find_masks(struct trial *trial)
{
	struct candidates all = { 0 };

	for (unsigned mask = 0; mask < SEARCH_MASKS; mask++)
		if (!has(trial, mask, LEFT_ALONE))
			propose(&all, trial->code, mask, 0);
	count(trial, &all);
	for (size_t i = 0; i < all.n; i++)
		trial->counts[x86_mask(all.configs[i])] = all.counts[i];
	for (int bits = 0; bits <= 8; bits++)
		for (unsigned mask = 0; mask < SEARCH_MASKS; mask++)
			if (__builtin_popcount(mask) == bits && is_new(trial, mask))
				trial->known->masks[mask] |= FOUND_PLAIN;
}

/* Whether the plain count grows by the mask in each cycle that the stall counts. */
static bool is_weighed(const struct trial *trial, unsigned mask)
{
	struct candidates pair = { 0 };

	propose(&pair, trial->code, mask, 0);
	propose(&pair, trial->code, mask, x86_at_least(mask));
	count(trial, &pair);
	return pair.counts[1] >= LEAST_COUNT &&
	       are_close(pair.counts[0], mask * pair.counts[1], TOLERANCE_TOGETHER);
}

static void find_stalls(const struct trial *trial)
{
	struct searched_code *known = trial->known;
	struct candidates stalls = { 0 };

	propose_stalls(trial, &stalls);
	count(trial, &stalls);
	for (size_t i = 0; i < stalls.n; i++) {
		unsigned mask = x86_mask(stalls.configs[i]);

		if (stalls.counts[i] < LEAST_COUNT)
			continue;
		if (!known->weighs_masks && mask > 1 && __builtin_popcount(mask) == 1)
			known->weighs_masks = is_weighed(trial, mask);
		if (!trial->counts[mask] || known->weighs_masks)
			known->masks[mask] |= FOUND_STALL;
	}
}

static bool is_clearly_below(double count, double other)
{
	return count >= LEAST_COUNT && count < other &&
	       !are_close(count, other, 3 * TOLERANCE_TOGETHER);
}

/* Counter masks tell more only of an event that happens several times in a cycle, or lasts. */
static void find_variants(const struct trial *trial, unsigned mask)
{
	struct candidates first = { 0 }, thresholds = { 0 };
	uint16_t *found = &trial->known->masks[mask];

	propose(&first, trial->code, mask, variant_bits(SOME));
	propose(&first, trial->code, mask, variant_bits(STARTS));
	propose(&first, trial->code, mask, 0);
	count(trial, &first);
	if (is_clearly_below(first.counts[STARTS], first.counts[SOME] / 2))
		*found |= FOUND_VARIANT << STARTS;
	if (!is_clearly_below(first.counts[SOME], first.counts[first.n - 1]))
		return;
	*found |= FOUND_VARIANT << SOME | FOUND_VARIANT << NOTHING;
	for (unsigned variant = FIRST_THRESHOLD; variant < VARIANTS; variant++)
		propose(&thresholds, trial->code, mask, variant_bits(variant));
	count(trial, &thresholds);
	for (size_t i = 0; i < thresholds.n; i++)
		if (is_clearly_below(thresholds.counts[i], first.counts[SOME]))
			*found |= FOUND_VARIANT << (FIRST_THRESHOLD + i);
}

static void explore(struct trial *trial, bool intel)
{
	find_masks(trial);
	if (intel)
		find_stalls(trial);
	for (unsigned mask = 0; mask < SEARCH_MASKS; mask++)
		if (has(trial, mask, FOUND_PLAIN) && trial->counts[mask] >= LEAST_COUNT)
			find_variants(trial, mask);
}

void search_on_kernel(struct search *search, void (*work)(void *), void *context, double seconds)
{
	bool intel = listing_core_kind() == CORE_INTEL;
	unsigned codes = intel ? 0x100 : SEARCH_CODES;
	double deadline = clock_seconds() + seconds;

	/* Codes that are known to respond are the likelier to have more. */
	for (int responding = 1; responding >= 0; responding--)
		for (unsigned i = 0; i < codes && clock_seconds() < deadline; i++) {
			unsigned code = (i + search->kernels * CODE_STRIDE) % codes;
			struct trial trial = { code, &search->codes[code], work, context, { 0 } };

			if (!trial.known->group_size || trial.known->responds != responding)
				continue;
			if (!responding)
				trial.known->responds =
					responds(&trial, search->kernels % SLICES, intel);
			if (trial.known->responds)
				explore(&trial, intel);
		}
	search->kernels++;
}

/* Under a mask that the driver does not know, such an event would count by whatever the register
 * held last. */
static void leave_second_registers_alone(struct searched_code *known, unsigned code)
{
	for (unsigned mask = 1; mask < SEARCH_MASKS; mask = mask < 8 ? mask + 1 : 2 * mask)
		if (listing_has_second_register(x86_config(code, mask)))
			for (unsigned other = 0; other < SEARCH_MASKS; other++)
				known->masks[other] |= (other & mask) == mask ? LEFT_ALONE : 0;
}

struct search *search_new(const struct event_table *named)
{
	struct search *search = g_new0(struct search, 1);
	bool intel = listing_core_kind() == CORE_INTEL;

	/* Intel's code 0 stands for its fixed counters. */
	for (unsigned code = intel; code < (intel ? 0x100 : SEARCH_CODES); code++) {
		struct event event = listing_core_event(x86_config(code, 0), 0);
		size_t capacity = group_capacity(&(struct event_table){ .at = &event, .n = 1 }, 0);

		search->codes[code].group_size = (uint8_t)MIN(capacity, MOST_COUNTERS);
		if (intel)
			leave_second_registers_alone(&search->codes[code], code);
	}
	ARRAY_EACH(event, *named) {
		unsigned code = x86_code(event->config), mask = x86_mask(event->config);

		if (listing_is_raw_core_event(event) && code < SEARCH_CODES && !event->config1 &&
		    event->config == x86_config(code, mask))
			search->codes[code].masks[mask] |= FOUND_PLAIN;
	}
	return search;
}
