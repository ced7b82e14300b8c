/* From sites to regions: names each backtrace, finds the loop that owns it, and sums the counts. */
#include <math.h>
#include <stdlib.h>

#include "collector/sites.h"

/* Lines and clues are looked up only for functions and regions with this share of the time. */
#define HOT_SHARE 0.004

struct placed_site {
	const struct site *site;
	size_t index; /* of the site, and of its stack */
	size_t depth; /* in its backtrace, of the function that owns it */
	uint32_t module;
	uint64_t function, low, high;
};

struct resolver {
	const struct tally *tally;
	struct symbols *symbols;
	struct recording *recording;
	struct map frames; /* by the address of the symbols' own copy */
	double running, blocked;
};

static size_t intern_frame(struct resolver *resolver, const struct frame *frame)
{
	size_t index = map_get(&resolver->frames, (uintptr_t)frame);

	if (index != NONE)
		return index;
	*ARRAY_ADD(resolver->recording->frames) = frame_copy(frame);
	map_put(&resolver->frames, (uintptr_t)frame, resolver->recording->frames.n - 1);
	return resolver->recording->frames.n - 1;
}

/* Appends a stack with no time. Returns the depth of the function that owns it. */
static size_t add_stack(struct resolver *resolver, const struct code_address *backtrace,
			size_t depth, bool lines)
{
	struct recording *recording = resolver->recording;
	struct stack stack = { 0 };
	size_t function, owner = 0;

	for (size_t i = 0; i < depth; i++) {
		bool library = symbols_is_system(resolver->symbols, backtrace[i].module);
		size_t n;
		const struct frame *frames =
			symbols_frames(resolver->symbols, backtrace[i], lines && !library, &n);

		for (size_t k = 0; k < n; k++) {
			size_t frame = intern_frame(resolver, &frames[k]);

			*ARRAY_ADD(stack.frames) = frame;
		}
		lines &= frames[n - 1].system; /* callers of the owner need only their names */
	}
	stack_place(recording, &stack, &function);
	for (size_t i = 0; i < MIN(function, stack.frames.n); i++)
		owner += !recording->frames.at[stack.frames.at[i]].inlined;
	*ARRAY_ADD(recording->stacks) = stack;
	return MIN(owner, depth - 1);
}

/* Code of no known function is cut into pages. */
static uint64_t function_around(struct symbols *symbols, struct code_address code, uint64_t *end)
{
	uint64_t start;

	if (symbols_function(symbols, code, &start, end))
		return start;
	*end = (code.offset | 0xfff) + 1;
	return code.offset & ~0xfffULL;
}

static uint64_t function_key(struct symbols *symbols, struct code_address code)
{
	uint64_t end;

	return hash_mix(code.module, function_around(symbols, code, &end));
}

static double time_share(const struct resolver *resolver, double running, double blocked)
{
	return running / fmax(resolver->running, 1e-9) + blocked / fmax(resolver->blocked, 1e-9);
}

/* Per site: the share of the time in its innermost function outside system libraries. */
static double *function_shares(const struct resolver *resolver)
{
	const struct tally *tally = resolver->tally;
	double *shares = g_new0(double, tally->sites.n);
	size_t *first = g_new(size_t, tally->sites.n);
	struct map by_function = { 0 };

	for (size_t i = 0; i < tally->sites.n; i++) {
		const struct site *site = &tally->sites.at[i];
		size_t depth = 0;

		while (depth + 1 < site->depth &&
		       symbols_is_system(resolver->symbols, site->backtrace[depth].module))
			depth++;

		uint64_t key = function_key(resolver->symbols, site->backtrace[depth]);

		first[i] = MIN(map_get(&by_function, key), i);
		map_put(&by_function, key, first[i]);
		shares[first[i]] += time_share(resolver, site->running, site->blocked);
	}
	for (size_t i = 0; i < tally->sites.n; i++)
		shares[i] = shares[first[i]];
	map_clear(&by_function);
	g_free(first);
	return shares;
}

/* A function that a loop calls and soon returns from is part of that loop: they share their
 * patterns, and a fix pays off in both. */
static size_t looping_depth(const struct resolver *resolver, const struct site *site, size_t owner)
{
	for (size_t depth = MIN(site->depth, SITE_LOOP_DEPTH); depth-- > owner;)
		if ((site->loops[depth].below || site->loops[depth].above) &&
		    !symbols_is_system(resolver->symbols, site->backtrace[depth].module))
			return depth;
	return owner;
}

static struct placed_site place_site(struct resolver *resolver, size_t index, bool hot)
{
	const struct site *site = &resolver->tally->sites.at[index];
	size_t depth = add_stack(resolver, site->backtrace, site->depth, hot);
	size_t looping = looping_depth(resolver, site, depth);
	struct code_address code = site->backtrace[looping];
	struct site_loop loop = { 0 };
	uint64_t end, start = function_around(resolver->symbols, code, &end);

	if (looping < SITE_LOOP_DEPTH)
		loop = site->loops[looping];
	return (struct placed_site){
		.site = site,
		.index = index,
		.depth = looping,
		.module = code.module,
		.function = start,
		.low = code.offset - MIN(loop.below, code.offset - start),
		.high = MIN(code.offset + loop.above, end),
	};
}

static int compare_placed(const void *a, const void *b)
{
	const struct placed_site *left = a, *right = b;
	const uint64_t keys[][2] = {
		{ left->site->process, right->site->process },
		{ left->module, right->module },
		{ left->function, right->function },
		{ left->low, right->low },
		{ right->high, left->high },
		{ left->index, right->index },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
		if (keys[i][0] != keys[i][1])
			return keys[i][0] < keys[i][1] ? -1 : 1;
	return 0;
}

static size_t add_region(struct resolver *resolver, const struct placed_site *first)
{
	const struct tally *tally = resolver->tally;
	size_t n = tally->events->n;

	*ARRAY_ADD(resolver->recording->regions) = (struct region){
		.process = first->site->process,
		.function_offset = first->function,
		.counts = g_new0(float, n + 1),
		.errors = tally->counted ? g_new0(float, n) : NULL,
		.counted = tally->counted ? g_memdup2(tally->counted, n * sizeof(float)) : NULL,
	};
	return resolver->recording->regions.n - 1;
}

static void add_to_region(struct resolver *resolver, size_t index, const struct placed_site *placed)
{
	const struct site *site = placed->site;
	struct region *region = &resolver->recording->regions.at[index];
	struct stack *stack = &resolver->recording->stacks.at[placed->index];

	stack->region = index;
	stack->running = site->running;
	stack->blocked = site->blocked;
	region->running += site->running;
	region->blocked += site->blocked;
	region->samples += site->samples;
	for (size_t e = 0; e < resolver->tally->events->n; e++) {
		region->counts[e] += region->counted && !region->counted[e] ? NAN : site->counts[e];
		if (region->errors && site->variances)
			region->errors[e] = hypotf(region->errors[e], sqrtf(site->variances[e]));
	}
}

/* Overlapping loops of one function make one region, and all its other code another. */
static void fold_regions(struct resolver *resolver, const struct placed_site *sorted, size_t n)
{
	size_t loop = NONE, rest = NONE;
	uint64_t loop_end = 0;

	for (const struct placed_site *at = sorted; at < sorted + n; at++) {
		if (at > sorted && (at->site->process != at[-1].site->process ||
				    at->module != at[-1].module || at->function != at[-1].function))
			loop = rest = NONE;
		if (loop != NONE && at->low > loop_end)
			loop = NONE;
		if (loop == NONE && at->high > at->low) {
			loop = add_region(resolver, at);
			loop_end = at->high;
		}
		if (loop == NONE && rest == NONE)
			rest = add_region(resolver, at);
		loop_end = MAX(loop_end, at->high);
		add_to_region(resolver, loop != NONE ? loop : rest, at);
	}
}

/* A stack for the clue's own instruction, if that lies in a function of the site's backtrace. */
static size_t clue_stack(struct resolver *resolver, const struct placed_site *placed,
			 struct code_address code, size_t region)
{
	const struct site *site = placed->site;
	uint64_t function = function_key(resolver->symbols, code);

	for (size_t depth = 0; code.module != NO_MODULE && depth <= placed->depth; depth++) {
		struct code_address backtrace[SITE_DEPTH];

		if (function_key(resolver->symbols, site->backtrace[depth]) != function)
			continue;
		memcpy(backtrace, site->backtrace + depth, (site->depth - depth) * sizeof(code));
		backtrace[0] = code;
		add_stack(resolver, backtrace, site->depth - depth, true);
		resolver->recording->stacks.at[resolver->recording->stacks.n - 1].region = region;
		return resolver->recording->stacks.n - 1;
	}
	return placed->index;
}

static void add_clue(struct resolver *resolver, size_t region, const struct placed_site *placed,
		     const struct site_clue *known)
{
	const struct tally_clue *source = &known->clue;
	struct clue clue = { known->event, clue_stack(resolver, placed, source->code, region), NULL,
			     NULL };
	char *description = NULL;

	if (source->data.kind != DATA_UNKNOWN)
		symbols_name_data(resolver->symbols, source->data, &clue.object, &description);
	if (!clue.object)
		clue.object = g_strdup(source->object);
	if (description)
		clue.detail = g_strdup_printf("(%s)%s%s", description, source->detail ? ": " : "",
					      source->detail ? source->detail : "");
	else
		clue.detail = g_strdup(source->detail);
	g_free(description);
	*ARRAY_ADD(resolver->recording->regions.at[region].clues) = clue;
}

static void add_heaviest_clues(struct resolver *resolver, size_t region,
			       const struct placed_site *sites, size_t n)
{
	size_t n_events = resolver->tally->events->n;
	struct {
		const struct placed_site *placed;
		const struct site_clue *known;
	} *best = g_malloc0_n(n_events + 1, sizeof(*best));

	for (const struct placed_site *at = sites; at < sites + n; at++) {
		if (resolver->recording->stacks.at[at->index].region != region)
			continue;
		ARRAY_EACH(known, at->site->clues) {
			const struct site_clue *rival = best[known->event].known;

			if (!rival || known->clue.weight > rival->clue.weight) {
				best[known->event].placed = at;
				best[known->event].known = known;
			}
		}
	}
	for (size_t e = 0; e < n_events; e++)
		if (best[e].known)
			add_clue(resolver, region, best[e].placed, best[e].known);
	g_free(best);
}

void tally_resolve(const struct tally *tally, struct symbols *symbols, struct recording *recording)
{
	struct resolver resolver = { .tally = tally, .symbols = symbols, .recording = recording };
	size_t n = tally->sites.n;

	if (!n)
		return;
	ARRAY_EACH(site, tally->sites) {
		resolver.running += site->running;
		resolver.blocked += site->blocked;
	}

	double *shares = function_shares(&resolver);
	struct placed_site *placed = g_new(struct placed_site, n);

	for (size_t i = 0; i < n; i++)
		placed[i] = place_site(&resolver, i, shares[i] >= HOT_SHARE);
	qsort(placed, n, sizeof(*placed), compare_placed);
	fold_regions(&resolver, placed, n);
	for (size_t i = 0; i < recording->regions.n; i++) {
		const struct region *region = &recording->regions.at[i];

		if (time_share(&resolver, region->running, region->blocked) >= HOT_SHARE)
			add_heaviest_clues(&resolver, i, placed, n);
	}
	ARRAY_EACH(phase, recording->phases)
		phase->region = recording->stacks.at[phase->region].region;
	map_clear(&resolver.frames);
	g_free(placed);
	g_free(shares);
}
