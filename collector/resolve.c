/* From sites to regions: names each backtrace, finds the loop that owns it, and sums the counts. */
#include <math.h>
#include <stdlib.h>

#include "collector/hot_sites.h"

/* Of a region's time: the most in sites that never had counters, and how much must have had them.
 */
#define MOST_UNSEEN 0.25
#define ENOUGH_SHARE 0.5
#define ENOUGH_SECONDS 0.1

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

/* Adds the user's function that a tail call removed inwards of the site's frame `i`, if any. */
static void add_lost_frames(struct resolver *resolver, struct stack *stack, const struct site *site,
			    size_t i, bool lines)
{
	size_t depth = MIN(site->depth - site->borrowed, INNER_FRAMES), n;
	const struct frame *frames;
	struct code_address lost;

	if (i >= depth || !symbols_lost_frame(resolver->symbols, site->backtrace, depth, i, &lost))
		return;
	frames = symbols_frames(resolver->symbols, lost, lines, &n);
	for (size_t k = 0; k < n; k++) {
		size_t frame = intern_frame(resolver, &frames[k]);

		*ARRAY_ADD(stack->frames) = frame;
	}
}

/* Appends a stack with no time, for the site's backtrace from `first` on, where it has `code`.
 * Returns the depth of the function that owns it: the innermost of the user's, or else one that the
 * user's code is inlined into, such as a thread's closure. */
static size_t add_stack(struct resolver *resolver, const struct site *site, size_t first,
			struct code_address code, bool lines)
{
	struct recording *recording = resolver->recording;
	struct stack stack = { 0 };
	size_t owner = NONE, fallback = NONE, n = 0;

	for (size_t i = first; i < site->depth; i++) {
		struct code_address at = i == first ? code : site->backtrace[i];
		bool library = symbols_is_system(resolver->symbols, at.module);
		const struct frame *frames =
			symbols_frames(resolver->symbols, at, lines && !library, &n);

		if (i > first && owner == NONE)
			add_lost_frames(resolver, &stack, site, i, lines);
		for (size_t k = 0; k < n; k++) {
			size_t frame = intern_frame(resolver, &frames[k]);

			*ARRAY_ADD(stack.frames) = frame;
			if (!frames[k].system)
				fallback = MIN(fallback, i - first);
		}
		if (!frames[n - 1].system)
			owner = MIN(owner, i - first);
		/* Callers of the place need only their names. */
		lines &= frames[n - 1].system || (i == 0 && site->cause.in_caller);
	}
	if (site->borrowed && n < stack.frames.n)
		stack.borrowed = (unsigned)n;
	*ARRAY_ADD(recording->stacks) = stack;
	return owner != NONE ? owner : fallback != NONE ? fallback : 0;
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
	size_t depth =
		add_stack(resolver, site, 0, innermost_code(resolver->symbols, site, hot), hot);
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
		{ left->site->kind.process, right->site->kind.process },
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
		.process = first->site->kind.process,
		.function_offset = first->function,
		.counts = g_new0(float, n + 1),
		.errors = tally->counted ? g_new0(float, n) : NULL,
		.counted = tally->counted ? g_new0(float, n) : NULL,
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
	stack->kernel = fmin(site->kernel, site->running);
	stack->variance = site->variance;
	stack->system_call = g_strdup(site->kind.system_call);
	stack->wait = site->kind.wait;
	stack->just_called = site->cause.in_caller;
	region->running += site->running;
	region->blocked += site->blocked;
	region->samples += site->samples;
	for (size_t e = 0; e < resolver->tally->events->n; e++) {
		region->counts[e] += site->counts[e];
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
		if (at > sorted && (at->site->kind.process != at[-1].site->kind.process ||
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

/* Counts that stand for little of a region's time are missing. */
static void settle_counted(const struct tally *tally, struct recording *recording)
{
	struct {
		double all, watched, unseen;
	} *times = g_malloc0_n(recording->regions.n + 1, sizeof(*times));

	for (size_t i = 0; i < tally->sites.n; i++) {
		const struct site *site = &tally->sites.at[i];
		size_t region = recording->stacks.at[i].region;

		times[region].all += site->watchable;
		times[region].watched += site->watchable * site->watched;
		times[region].unseen += site->watched > 0 ? 0 : site->watchable;
	}
	for (size_t i = 0; i < recording->regions.n; i++) {
		struct region *region = &recording->regions.at[i];
		double share = times[i].all > 0 ? times[i].watched / times[i].all : 1;
		bool enough = times[i].unseen <= MOST_UNSEEN * times[i].all &&
			      (share >= ENOUGH_SHARE || times[i].watched >= ENOUGH_SECONDS);

		for (size_t e = 0; e < tally->events->n; e++) {
			region->counted[e] = isnan(tally->counted[e])
						     ? 1
						     : (float)(enough * share) * tally->counted[e];
			if (!region->counted[e])
				region->counts[e] = NAN;
		}
	}
	g_free(times);
}

/* A stack for the clue's own instruction, if that lies in a function of the site's backtrace. */
static size_t clue_stack(struct resolver *resolver, const struct placed_site *placed,
			 struct code_address code, size_t region)
{
	const struct site *site = placed->site;
	uint64_t function = function_key(resolver->symbols, code);

	for (size_t depth = 0; code.module != NO_MODULE && depth <= placed->depth; depth++) {
		if (function_key(resolver->symbols, site->backtrace[depth]) != function)
			continue;
		add_stack(resolver, site, depth, code, true);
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

	bool *hot = find_hot_sites(tally, symbols);
	struct placed_site *placed = g_new(struct placed_site, n);

	for (size_t i = 0; i < n; i++)
		placed[i] = place_site(&resolver, i, hot[i]);
	qsort(placed, n, sizeof(*placed), compare_placed);
	fold_regions(&resolver, placed, n);
	if (tally->counted)
		settle_counted(tally, recording);
	for (size_t i = 0; i < recording->regions.n; i++) {
		const struct region *region = &recording->regions.at[i];

		if (is_hot(tally, region->running, region->blocked))
			add_heaviest_clues(&resolver, i, placed, n);
	}
	ARRAY_EACH(phase, recording->phases)
		phase->region = recording->stacks.at[phase->region].region;
	map_clear(&resolver.frames);
	g_free(placed);
	g_free(hot);
}
