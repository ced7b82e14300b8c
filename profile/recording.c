#include "profile/recording.h"

size_t stack_place(const struct recording *recording, const struct stack *stack, size_t *function)
{
	size_t place = NONE, outermost = NONE, fallback = NONE, fallback_function = NONE;
	size_t leaf_function = NONE;

	for (size_t i = 0; i < stack->frames.n; i++) {
		const struct frame *frame = &recording->frames.at[stack->frames.at[i]];

		if (!frame->system) {
			place = MIN(place, i);
			outermost = i;
		}
		if (frame->inlined)
			continue;
		if (!frame->system) {
			*function = i;
			return place;
		}
		/* The user's code inlined into a library's, such as a thread's closure. */
		if (fallback == NONE) {
			fallback = place;
			fallback_function = outermost;
		}
		leaf_function = MIN(leaf_function, i);
		place = NONE;
	}
	*function = fallback != NONE	    ? fallback_function
		    : leaf_function != NONE ? leaf_function
					    : 0;
	return fallback != NONE ? fallback : 0;
}

struct frame frame_copy(const struct frame *frame)
{
	struct frame copy = *frame;

	copy.function = g_strdup(frame->function);
	copy.file = g_strdup(frame->file);
	copy.source_hash = g_strdup(frame->source_hash);
	copy.module = g_strdup(frame->module);
	return copy;
}

void frame_clear(struct frame *frame)
{
	g_free(frame->function);
	g_free(frame->file);
	g_free(frame->source_hash);
	g_free(frame->module);
}

static void region_clear(struct region *region)
{
	g_free(region->counts);
	g_free(region->errors);
	g_free(region->counted);
	ARRAY_EACH(clue, region->clues) {
		g_free(clue->object);
		g_free(clue->detail);
	}
	ARRAY_FREE(region->clues);
}

void recording_free(struct recording *recording)
{
	if (!recording)
		return;
	ARRAY_EACH(process, recording->processes)
		g_free(process->name);
	ARRAY_EACH(frame, recording->frames)
		frame_clear(frame);
	ARRAY_EACH(stack, recording->stacks)
		ARRAY_FREE(stack->frames);
	ARRAY_EACH(region, recording->regions)
		region_clear(region);
	ARRAY_FREE_TEXTS(recording->command);
	ARRAY_FREE_TEXTS(recording->notes);
	ARRAY_FREE(recording->processes);
	ARRAY_FREE(recording->frames);
	ARRAY_FREE(recording->stacks);
	ARRAY_FREE(recording->regions);
	ARRAY_FREE(recording->phases);
	event_table_clear(&recording->events);
	g_free(recording);
}
