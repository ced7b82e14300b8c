#include "advisor/locate.h"

#include "advisor/help.h"
#include "base/map.h"

/* Of the strongest event's weight: a weaker event's clue is no guide. */
#define LEAST_CLUE_WEIGHT 0.125

enum {
	/* A sample lands a few instructions behind the slow one, which may be on any line. */
	SKID_BYTES = 32,
	CALL_BYTES = 7, /* a caller's frame points into the last byte of its call */
};

struct stack_list {
	ARRAY_FIELDS(const struct stack *);
};

struct locator {
	const struct judge *judge;
	const struct recording *recording;
	const struct account *account;
	struct stack_list *by_region;
};

struct locator *locator_new(const struct judge *judge, const struct account *account)
{
	const struct recording *recording = judge->recording;
	struct locator *locator = g_new(struct locator, 1);

	*locator = (struct locator){ judge, recording, account,
				     g_new0(struct stack_list, recording->regions.n + 1) };
	ARRAY_EACH(stack, recording->stacks)
		*ARRAY_ADD(locator->by_region[stack->region]) = stack;
	return locator;
}

void locator_free(struct locator *locator)
{
	for (size_t i = 0; i < locator->recording->regions.n; i++)
		ARRAY_FREE(locator->by_region[i]);
	g_free(locator->by_region);
	g_free(locator);
}

static const struct frame *frame_at(const struct recording *recording, const struct stack *stack,
				    size_t position)
{
	return &recording->frames.at[stack->frames.at[position]];
}

/* Its strings are the recording's. */
static struct frame spot_frame(const struct recording *recording, const struct stack *stack)
{
	const char *inlined;

	return stack_spot(recording, stack, &inlined);
}

static double fault_seconds(const struct claim *claim, const struct stack *stack)
{
	return stack->running + (claim->head->blocks ? stack->blocked : 0);
}

static void add_stack(struct location *location, struct map *by_key,
		      const struct recording *recording, const struct claim *claim,
		      const struct stack *stack)
{
	const struct frame frame = spot_frame(recording, stack);
	const char *runtime = stack_runtime(recording, stack);
	uint64_t key = place_key(&frame, runtime);
	size_t index = map_get(by_key, key);

	if (index >= location->spots.n) {
		index = location->spots.n;
		*ARRAY_ADD(location->spots) = (struct spot){ key, stack, runtime, frame.system, 0 };
		map_put(by_key, key, index);
	}

	struct spot *spot = &location->spots.at[index];

	spot->seconds += fault_seconds(claim, stack);
	if (fault_seconds(claim, stack) > fault_seconds(claim, spot->stack))
		spot->stack = stack;
}

/* The user's hottest place, unless nearly all the time is elsewhere. */
static const struct spot *spot_to_edit(const struct location *location)
{
	const struct spot *hottest = location->spots.at;

	ARRAY_EACH(spot, location->spots)
		if (!spot->runtime && !spot->system &&
		    spot->seconds >= LEAST_QUOTED_PART * hottest->seconds)
			return spot;
	return hottest;
}

static size_t hottest_region(const struct recording *recording, const struct claim *claim)
{
	size_t hottest = 0;
	double most = -1;

	ARRAY_EACH(index, claim->row->regions) {
		const struct region *region = &recording->regions.at[*index];
		double seconds = region->running + (claim->head->blocks ? region->blocked : 0);

		if (seconds > most) {
			most = seconds;
			hottest = *index;
		}
	}
	return hottest;
}

static const struct clue *clue_of(const struct recording *recording, size_t region,
				  const char *event, bool about_data)
{
	size_t index = event_table_find(&recording->events, event);

	ARRAY_EACH(clue, recording->regions.at[region].clues)
		if (clue->event == index && (!about_data || clue->object || clue->detail))
			return clue;
	return NULL;
}

/* Of the events that are unusually frequent and have a clue: the one that follows the pathology
 * best in training, or else the strongest here. The others may only describe the fault's context.
 */
static const struct clue *best_clue(const struct recording *recording, const struct claim *claim,
				    size_t region, bool about_data)
{
	const struct clue *best = NULL;

	ARRAY_EACH(evidence, claim->evidence) {
		const struct clue *clue = clue_of(recording, region, evidence->event, about_data);

		if (!clue || evidence->value <= evidence->healthy)
			continue;
		if (!g_strcmp0(evidence->event, claim->head->best_event))
			return clue;
		if (!best && evidence->value > evidence->healthy_high &&
		    evidence->weight >= LEAST_CLUE_WEIGHT * claim->evidence.at[0].weight)
			best = clue;
	}
	return best;
}

/* Whether the stack's place is the very instruction that ran, and not a call. */
static bool is_own_instruction(const struct recording *recording, const struct stack *stack)
{
	return spot_frame(recording, stack).offset == frame_at(recording, stack, 0)->offset;
}

/* Whether the stack's time was seen right behind an instruction, or in what that calls. */
static bool is_behind(const struct recording *recording, const struct stack *stack,
		      const struct frame *instruction)
{
	uint64_t innermost = frame_at(recording, stack, 0)->offset;

	for (size_t i = 0; i + stack->borrowed < stack->frames.n; i++) {
		const struct frame *frame = frame_at(recording, stack, i);

		if (frame->offset - instruction->offset <=
			    (frame->offset == innermost ? SKID_BYTES : CALL_BYTES) &&
		    !g_strcmp0(frame->module, instruction->module))
			return true;
	}
	return false;
}

/* The time that the fault touches on the clue's line, and right behind its instruction. */
static double clue_seconds(const struct locator *locator, const struct claim *claim,
			   const struct stack *clue)
{
	const struct recording *recording = locator->recording;
	const struct frame place = spot_frame(recording, clue);
	bool own = is_own_instruction(recording, clue);
	uint64_t key = frame_spot_key(&place);
	double seconds = 0;

	ARRAY_EACH(region, claim->row->regions)
		ARRAY_EACH(stack, locator->by_region[*region]) {
			const struct frame frame = spot_frame(recording, *stack);

			if (frame_spot_key(&frame) == key ||
			    (own && is_behind(recording, *stack, &place)))
				seconds += fault_seconds(claim, *stack);
		}
	return seconds;
}

/* Moves the quote to the clue's own instruction, if the cost was seen there too. */
static bool follow_clue(struct location *location, const struct locator *locator,
			const struct claim *claim, const struct clue *clue)
{
	if (!clue)
		return false;

	const struct stack *stack = &locator->recording->stacks.at[clue->stack];
	const struct frame place = spot_frame(locator->recording, stack);
	double seconds = clue_seconds(locator, claim, stack);

	if (place.system != location->quoted.system || stack_runtime(locator->recording, stack) ||
	    seconds < LEAST_QUOTED_PART * location->quoted.seconds)
		return false;
	location->quoted =
		(struct spot){ frame_spot_key(&place), stack, NULL, place.system, seconds };
	return true;
}

/* "(global at libc.so.6+0x1d3c60)": where the data lies, and neither its name nor its use. */
static bool tells_only_where(const struct clue *data)
{
	return !data->object && g_str_has_prefix(data->detail, "(") &&
	       g_str_has_suffix(data->detail, ")");
}

/* Data that the user's own code touches matters anywhere in the quoted function. A library's does
 * only if it is behind the quoted call, and means something to the caller. */
static bool is_about_quoted(const struct recording *recording, const struct location *location,
			    const struct clue *data)
{
	const struct stack *stack = &recording->stacks.at[data->stack];
	const struct frame place = spot_frame(recording, stack);
	const struct frame quoted = spot_frame(recording, location->quoted.stack);

	if (is_own_instruction(recording, stack))
		return frame_function_key(&place) == frame_function_key(&quoted);
	return stack == location->quoted.stack && !tells_only_where(data);
}

struct location locate_claim(const struct locator *locator, const struct claim *claim)
{
	const struct recording *recording = locator->recording;
	struct location location = { 0 };
	struct map by_key = { 0 };

	ARRAY_EACH(region, claim->row->regions)
		ARRAY_EACH(stack, locator->by_region[*region])
			if (fault_seconds(claim, *stack) > 0)
				add_stack(&location, &by_key, recording, claim, *stack);
	map_clear(&by_key);
	if (!location.spots.n)
		return location;
	SORT_DOWN(location.spots, seconds);
	location.quoted = *spot_to_edit(&location);
	if (location.quoted.runtime)
		return location;

	size_t region = hottest_region(recording, claim);
	const struct clue *data = best_clue(recording, claim, region, true);

	location.exact =
		follow_clue(&location, locator, claim, data) ||
		follow_clue(&location, locator, claim, best_clue(recording, claim, region, false));
	if (data && is_about_quoted(recording, &location, data))
		location.data = data;
	return location;
}

/* Whether the function at the place of `caller` is on the stack of `callee`. */
static bool is_called_from(const struct recording *recording, const struct stack *callee,
			   const struct stack *caller)
{
	const char *name = spot_frame(recording, caller).function;

	for (size_t i = 0; name && i < callee->frames.n; i++)
		if (!g_strcmp0(frame_at(recording, callee, i)->function, name))
			return true;
	return false;
}

bool locations_adjoin(const struct locator *locator, const struct location *a,
		      const struct location *b)
{
	const struct recording *recording = locator->recording;

	return recording->regions.at[a->quoted.stack->region].function_offset ==
		       recording->regions.at[b->quoted.stack->region].function_offset ||
	       is_called_from(recording, a->quoted.stack, b->quoted.stack) ||
	       is_called_from(recording, b->quoted.stack, a->quoted.stack);
}

static void find_offsets(struct finding *finding, const struct locator *locator, size_t region)
{
	const struct recording *recording = locator->recording;
	const struct region *own = &recording->regions.at[region];
	uint64_t function = frame_function_key(&finding->place);

	finding->first_offset = finding->last_offset = finding->place.offset;
	for (size_t i = 0; i < recording->regions.n; i++) {
		if (recording->regions.at[i].process != own->process ||
		    recording->regions.at[i].function_offset != own->function_offset)
			continue;
		ARRAY_EACH(stack, locator->by_region[i]) {
			const struct frame frame = spot_frame(recording, *stack);

			if (frame_function_key(&frame) != function)
				continue;
			finding->first_offset = MIN(finding->first_offset, frame.offset);
			finding->last_offset = MAX(finding->last_offset, frame.offset);
		}
	}
}

/* The hot spot knows it from all the line's stacks; a line that only waits may be none. */
static char *callee_at(const struct locator *locator, const struct spot *spot)
{
	ARRAY_EACH(hot, locator->account->hot_spots)
		if (frame_spot_key(&hot->place) == spot->key)
			return g_strdup(hot->callee);
	return stack_callee(locator->recording, spot->stack);
}

static void fit_help(struct finding *finding, const struct recording *recording,
		     const struct stack *stack)
{
	g_autofree const char **modules = g_new0(const char *, stack->frames.n + 1);
	size_t function, place = stack_place(recording, stack, &function), n = 0;
	/* With no code of the user's, any library on the stack may be the one that was called. */
	size_t end = frame_at(recording, stack, place)->system ? stack->frames.n : place + 1;

	for (size_t i = 0; i < end; i++)
		if (frame_at(recording, stack, i)->module)
			modules[n++] = frame_at(recording, stack, i)->module;
	finding_fit_help(finding, modules);
}

static void place_on_stack(struct finding *finding, const struct locator *locator,
			   const struct location *location)
{
	const struct recording *recording = locator->recording;
	const struct stack *stack = location->quoted.stack;
	size_t function, place = stack_place(recording, stack, &function);
	const char *inlined;
	struct frame frame = stack_spot(recording, stack, &inlined);

	if (location->quoted.runtime) {
		frame = *frame_at(recording, stack, function);
		frame.file = frame.source_hash = NULL;
		frame.line = frame.column = 0;
		finding->runtime = g_strdup(location->quoted.runtime);
	} else {
		finding->inlined = g_strdup(inlined);
		finding->callee = callee_at(locator, &location->quoted);
	}
	finding->place = frame_copy(&frame);
	for (size_t i = place; i < stack->frames.n; i++)
		if (frame_at(recording, stack, i)->function)
			*ARRAY_ADD(finding->stack) =
				g_strdup(frame_at(recording, stack, i)->function);
	find_offsets(finding, locator, stack->region);
	fit_help(finding, recording, stack);
}

void finding_locate(struct finding *finding, const struct locator *locator,
		    const struct claim *claim, const struct location *location)
{
	const struct process *process = &locator->recording->processes.at[claim->row->process];
	const struct event_table *events = &locator->judge->model->events;

	finding->process = g_strdup(process->name);
	finding->pid = process->pid;
	place_on_stack(finding, locator, location);
	if (location->data) {
		finding->object = g_strdup(location->data->object);
		finding->detail = g_strdup(location->data->detail);
	}
	if (claim->evidence.n && !location->exact)
		finding->place_in_doubt =
			events->at[event_table_find(events, claim->evidence.at[0].event)].flags &
			EVENT_COUNTER;
}
