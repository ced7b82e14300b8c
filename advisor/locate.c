#include "advisor/locate.h"

#include <string.h>

#include "base/map.h"

#define DOUBTFUL_SKID 0.25

static const struct frame *frame_at(const struct recording *recording, const struct stack *stack,
				    size_t position)
{
	return &recording->frames.at[stack->frames.at[position]];
}

static double fault_seconds(const struct verdict *verdict, double running, double blocked)
{
	return running + (verdict->head->blocks ? blocked : 0);
}

static size_t hottest_region(const struct recording *recording, const struct verdict *verdict)
{
	size_t hottest = 0;
	double most = -1;

	ARRAY_EACH(index, verdict->row->regions) {
		const struct region *region = &recording->regions.at[*index];
		double seconds = fault_seconds(verdict, region->running, region->blocked);

		if (seconds > most) {
			most = seconds;
			hottest = *index;
		}
	}
	return hottest;
}

/* A stack through the region's hottest line, or NULL. Many stacks may share one line. */
static const struct stack *hottest_stack(const struct recording *recording,
					 const struct verdict *verdict, size_t region)
{
	double *seconds = g_new0(double, recording->stacks.n + 1), most = -1;
	const struct stack *hottest = NULL;
	struct map first_by_line = { 0 };

	for (size_t i = 0; i < recording->stacks.n; i++) {
		const struct stack *stack = &recording->stacks.at[i];
		size_t function;

		if (stack->region != region)
			continue;

		const struct frame *frame =
			frame_at(recording, stack, stack_place(recording, stack, &function));
		uint64_t key = hash_text(frame->line ? frame->line : frame->offset, frame->file);
		size_t first = MIN(map_get(&first_by_line, key), i);

		map_put(&first_by_line, key, first);
		seconds[first] += fault_seconds(verdict, stack->running, stack->blocked);
		if (seconds[first] > most) {
			most = seconds[first];
			hottest = &recording->stacks.at[first];
		}
	}
	map_clear(&first_by_line);
	g_free(seconds);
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
static const struct clue *best_clue(const struct recording *recording,
				    const struct verdict *verdict, size_t region, bool about_data)
{
	const struct clue *best = NULL;

	ARRAY_EACH(evidence, verdict->evidence) {
		const struct clue *clue = clue_of(recording, region, evidence->event, about_data);

		if (!clue || evidence->value <= evidence->healthy)
			continue;
		if (!g_strcmp0(evidence->event, verdict->head->best_event))
			return clue;
		if (!best && evidence->value > evidence->healthy_high &&
		    evidence->weight >= verdict->evidence.at[0].weight / 8)
			best = clue;
	}
	return best;
}

static void place_on_stack(struct finding *finding, const struct recording *recording,
			   const struct stack *stack)
{
	size_t function, place = stack_place(recording, stack, &function);
	const struct frame *frame = frame_at(recording, stack, place);

	finding->place = frame_copy(frame);
	finding->place.inlined = false;
	if (place != function) {
		finding->inlined = finding->place.function;
		finding->place.function = g_strdup(frame_at(recording, stack, function)->function);
	}
	for (size_t i = place; i < stack->frames.n; i++)
		if (frame_at(recording, stack, i)->function)
			*ARRAY_ADD(finding->stack) =
				g_strdup(frame_at(recording, stack, i)->function);
}

static bool is_system(const struct recording *recording, const struct stack *stack)
{
	size_t function;

	return frame_at(recording, stack, stack_place(recording, stack, &function))->system;
}

void finding_locate(struct finding *finding, const struct judge *judge,
		    const struct verdict *verdict)
{
	const struct recording *recording = judge->recording;
	const struct process *process = &recording->processes.at[verdict->row->process];
	size_t region = hottest_region(recording, verdict);
	const struct clue *data = best_clue(recording, verdict, region, true);
	const struct clue *clue = data ? data : best_clue(recording, verdict, region, false);
	const struct stack *stack = clue ? &recording->stacks.at[clue->stack]
					 : hottest_stack(recording, verdict, region);

	if (finding->process && (!stack || is_system(recording, stack)))
		return;
	g_clear_pointer(&finding->process, g_free);
	g_clear_pointer(&finding->inlined, g_free);
	g_clear_pointer(&finding->object, g_free);
	g_clear_pointer(&finding->detail, g_free);
	frame_clear(&finding->place);
	finding->place = (struct frame){ 0 };
	ARRAY_FREE_TEXTS(finding->stack);
	finding->process = g_strdup(process->name);
	finding->pid = process->pid;
	if (stack)
		place_on_stack(finding, recording, stack);
	if (data) {
		finding->object = g_strdup(data->object);
		finding->detail = g_strdup(data->detail);
	}
	if (verdict->evidence.n) {
		const struct event_table *events = &judge->model->events;

		finding->place_in_doubt =
			events->at[event_table_find(events, verdict->evidence.at[0].event)].skid >
			DOUBTFUL_SKID;
	}
}

/* Whether the function at the place of `caller` is on the stack of `callee`. */
static bool is_called_from(const struct recording *recording, const struct stack *callee,
			   const struct stack *caller)
{
	size_t function;

	stack_place(recording, caller, &function);

	const char *name = frame_at(recording, caller, function)->function;

	for (size_t i = 0; name && i < callee->frames.n; i++)
		if (!g_strcmp0(frame_at(recording, callee, i)->function, name))
			return true;
	return false;
}

bool verdicts_adjoin(const struct judge *judge, const struct verdict *a, const struct verdict *b)
{
	const struct recording *recording = judge->recording;
	size_t region_a = hottest_region(recording, a), region_b = hottest_region(recording, b);
	const struct stack *stack_a = hottest_stack(recording, a, region_a);
	const struct stack *stack_b = hottest_stack(recording, b, region_b);

	return recording->regions.at[region_a].function_offset ==
		       recording->regions.at[region_b].function_offset ||
	       (stack_a && stack_b &&
		(is_called_from(recording, stack_a, stack_b) ||
		 is_called_from(recording, stack_b, stack_a)));
}
