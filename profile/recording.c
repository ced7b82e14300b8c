#include "profile/recording.h"

#include "profile/names.h"

size_t stack_place(const struct recording *recording, const struct stack *stack, size_t *function)
{
	const struct frame *frames = recording->frames.at;
	const size_t *at = stack->frames.at;
	size_t place = 0;

	while (place < stack->frames.n && frames[at[place]].system)
		place++;

	bool found = place < stack->frames.n;

	*function = place = found ? place : 0;
	/* The user's code may be inlined into a library's, as a comparison into std::sort. */
	for (size_t i = place; i < stack->frames.n; i++) {
		if (!found || !frames[at[i]].system)
			*function = i;
		if (!frames[at[i]].inlined)
			break;
	}
	return place;
}

const char *stack_runtime(const struct recording *recording, const struct stack *stack)
{
	for (size_t i = 0; i + stack->borrowed < stack->frames.n; i++) {
		const struct frame *frame = &recording->frames.at[stack->frames.at[i]];

		if (frame->runtime || !frame->system)
			return frame->runtime;
	}
	return NULL;
}

struct stack stack_charged(const struct recording *recording, const struct stack *stack)
{
	struct stack charged = *stack;
	size_t function;

	charged.frames.n -= stack->borrowed;
	if (!stack->just_called)
		return charged;

	struct stack callers = charged;

	for (bool inlined = true; inlined && callers.frames.n; callers.frames.n--)
		inlined = recording->frames.at[*callers.frames.at++].inlined;
	if (!callers.frames.n ||
	    recording->frames.at[charged.frames.at[charged.frames.n - callers.frames.n - 1]].system)
		return charged;

	/* A callback's caller is a library, with nothing to edit. */
	size_t place = stack_place(recording, &callers, &function);

	for (size_t i = 0; i < place; i++)
		if (!recording->frames.at[callers.frames.at[i]].inlined)
			return charged;
	return recording->frames.at[callers.frames.at[place]].system ? charged : callers;
}

char *stack_callee(const struct recording *recording, const struct stack *whole)
{
	const struct stack charged = stack_charged(recording, whole), *stack = &charged;
	size_t function, place = stack_place(recording, stack, &function);

	if (!place)
		return NULL;

	/* Between two functions of a script lie only the interpreter's. */
	if (recording->frames.at[stack->frames.at[place]].script) {
		while (place--)
			if (recording->frames.at[stack->frames.at[place]].script)
				return frame_name(&recording->frames.at[stack->frames.at[place]]);
		return NULL;
	}

	const struct frame *inner = &recording->frames.at[stack->frames.at[place - 1]];
	const char *called = recording->frames.at[stack->frames.at[place]].callee;

	return name_as_written(called && !inner->inlined ? called : inner->function);
}

void moment_count(struct moment *moment, size_t event, double amount)
{
	ARRAY_EACH(count, moment->counts)
		if (count->event == event) {
			count->amount += (float)amount;
			return;
		}
	*ARRAY_ADD(moment->counts) = (struct count){ (uint16_t)event, (float)amount };
}

const char *wait_kind_words(enum wait_kind kind)
{
	static const char *const words[WAIT_KINDS] = {
		[WAIT_UNKNOWN] = "the kernel",
		[WAIT_LOCK] = "a lock",
		[WAIT_CONDITION] = "another thread",
		[WAIT_CHILD] = "a child process",
		[WAIT_DISK] = "the disk",
		[WAIT_STREAM] = "a pipe, socket or terminal",
		[WAIT_POLL] = "input or a time-out",
		[WAIT_SLEEP] = "a sleep to end",
		[WAIT_MEMORY] = "memory",
	};

	return words[kind];
}

struct frame frame_copy(const struct frame *frame)
{
	struct frame copy = *frame;

	copy.function = g_strdup(frame->function);
	copy.file = g_strdup(frame->file);
	copy.source_hash = g_strdup(frame->source_hash);
	copy.module = g_strdup(frame->module);
	copy.fingerprint = g_strdup(frame->fingerprint);
	copy.callee = g_strdup(frame->callee);
	copy.runtime = g_strdup(frame->runtime);
	return copy;
}

void frame_clear(struct frame *frame)
{
	g_free(frame->function);
	g_free(frame->file);
	g_free(frame->source_hash);
	g_free(frame->module);
	g_free(frame->fingerprint);
	g_free(frame->callee);
	g_free(frame->runtime);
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
	ARRAY_EACH(stack, recording->stacks) {
		ARRAY_FREE(stack->frames);
		g_free(stack->system_call);
	}
	ARRAY_EACH(moment, recording->moments)
		ARRAY_FREE(moment->counts);
	ARRAY_EACH(region, recording->regions)
		region_clear(region);
	ARRAY_FREE_TEXTS(recording->command);
	ARRAY_FREE_TEXTS(recording->notes);
	ARRAY_FREE(recording->processes);
	ARRAY_FREE(recording->frames);
	ARRAY_FREE(recording->stacks);
	ARRAY_FREE(recording->regions);
	ARRAY_FREE(recording->phases);
	ARRAY_FREE(recording->threads);
	ARRAY_FREE(recording->moments);
	g_free(recording->why_unsampled);
	g_free(recording->part);
	event_table_clear(&recording->events);
	g_free(recording);
}
