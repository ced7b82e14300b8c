#include "db/recording_upgrade.h"

#include <math.h>

/* A region's stacks are all given one kind of wait only if it has this part of their time. */
#define NEARLY_ALL 0.9

/* These events count seconds. Their names are those of version 1, whatever they are called now. */
static const char kernel_event[] = "os:kernel-time";
static const char queued_event[] = "os:run-queue-wait";
static const char *const wait_events[WAIT_KINDS] = {
	[WAIT_LOCK] = "os:blocked-on-lock",
	[WAIT_CONDITION] = "os:blocked-on-condition",
	[WAIT_CHILD] = "os:blocked-on-child",
	[WAIT_DISK] = "os:blocked-on-disk",
	[WAIT_STREAM] = "os:blocked-on-pipe-or-socket",
	[WAIT_POLL] = "os:blocked-in-poll",
	[WAIT_SLEEP] = "os:blocked-in-sleep",
	[WAIT_MEMORY] = "os:blocked-on-memory",
};

static double counted_seconds(const struct recording *recording, const struct region *region,
			      const char *name)
{
	size_t event = event_table_find(&recording->events, name);

	return event == NONE ? 0 : fmax(region->counts[event], 0);
}

static bool ends_in_library(const struct recording *recording, const struct stack *stack)
{
	return recording->frames.at[stack->frames.at[0]].system;
}

/* System calls are made by libraries, so a region's kernel time goes first to the stacks that end
 * in one. What they cannot hold was spent in page faults. */
static double kernel_part(double kernel, double in_libraries, double running, bool in_library)
{
	double room = in_library ? in_libraries : running - in_libraries;

	return room > 0 ? CLAMP((in_library ? kernel : kernel - in_libraries) / room, 0, 1) : 0;
}

/* The region's function is on each of its stacks. Functions do not overlap, so it is that of the
 * frame which lies nearest behind its start. */
static void note_function_start(struct recording *recording, const struct stack *stack)
{
	uint64_t start = recording->regions.at[stack->region].function_offset;
	size_t function;
	struct frame *nearest = NULL;

	stack_place(recording, stack, &function);

	bool in_library = recording->frames.at[stack->frames.at[function]].system;

	ARRAY_EACH(index, stack->frames) {
		struct frame *frame = &recording->frames.at[*index];

		if (frame->system == in_library && frame->offset >= start &&
		    (!nearest || frame->offset < nearest->offset))
			nearest = frame;
	}
	if (nearest && !nearest->function)
		nearest->start = start;
}

void recording_upgrade(struct recording *recording)
{
	double *in_libraries = g_new0(double, recording->regions.n + 1);

	ARRAY_EACH(region, recording->regions)
		recording->queued_seconds += counted_seconds(recording, region, queued_event);
	ARRAY_EACH(stack, recording->stacks)
		in_libraries[stack->region] +=
			ends_in_library(recording, stack) ? stack->running : 0;
	ARRAY_EACH(stack, recording->stacks) {
		const struct region *region = &recording->regions.at[stack->region];

		note_function_start(recording, stack);
		stack->kernel = stack->running *
				kernel_part(counted_seconds(recording, region, kernel_event),
					    in_libraries[stack->region], region->running,
					    ends_in_library(recording, stack));
		for (enum wait_kind kind = 0; kind < WAIT_KINDS && stack->blocked > 0; kind++)
			if (counted_seconds(recording, region, wait_events[kind]) >
			    NEARLY_ALL * region->blocked)
				stack->wait = kind;
	}
	g_free(in_libraries);
}
