#include "tests/support/faulty_run.h"

#include <math.h>
#include <stdlib.h>

#include "base/map.h"
#include "tests/support/example.h"

enum {
	FAULTS = 3,
	LINE_BYTES = 64,
	FAULTY_RATE = 2000, /* of the first fault's event; each next one's is half */
};

static uint64_t function_start(const char *function)
{
	return hash_text(0, function) >> 40 << 16;
}

struct recording *faulty_run(const struct stretch *stretches)
{
	struct recording *recording = made_run(stretches), *example = example_recording(0);

	event_table_clear(&recording->events);
	recording->events = example->events;
	example->events = (struct event_table){ 0 };
	recording->sources = example->sources;
	recording->access = example->access;
	recording_free(example);
	*ARRAY_ADD(recording->command) = g_strdup(recording->processes.at[0].name);
	ARRAY_EACH(frame, recording->frames)
		frame->offset =
			function_start(frame->function) + (uint64_t)frame->line * LINE_BYTES;
	ARRAY_EACH(stack, recording->stacks) {
		struct region *region = &recording->regions.at[stack->region];
		long faults = lround(region->counts[0] / (region->running + region->blocked));
		const char *inlined;

		region->function_offset =
			function_start(stack_spot(recording, stack, &inlined).function);
		region->counts = g_renew(float, region->counts, FAULTS + 1);
		for (int i = 0; i < FAULTS; i++)
			region->counts[i] = (float)((double)(faults >> i & 1) * (FAULTY_RATE >> i) *
						    region->running);
	}
	return recording;
}

void faulty_clue(struct recording *recording, size_t region, const struct frame *frames, size_t n)
{
	struct stack stack = { .region = region };

	for (size_t i = 0; i < n; i++) {
		*ARRAY_ADD(stack.frames) = recording->frames.n;
		*ARRAY_ADD(recording->frames) = frame_copy(&frames[i]);
	}
	*ARRAY_ADD(recording->regions.at[region].clues) =
		(struct clue){ .stack = recording->stacks.n, .object = g_strdup("table") };
	*ARRAY_ADD(recording->stacks) = stack;
}

struct advice *faulty_advice(struct recording *recording)
{
	return faulty_advice_by(recording, example_model("example", 1U << ACCESS_USER), 0.05);
}

struct advice *faulty_advice_by(struct recording *recording, struct model *model, double least_gain)
{
	const struct advice_options options = { .least_gain = least_gain,
						.sources = SOURCE_ALL,
						.model_origin = "shipped" };
	struct advice *advice = NULL;

	ARRAY_EACH(head, model->nets.at[0].heads)
		head->blocks = !strcmp(head->pathology, "home-made");
	if (advice_new(&advice, recording, model, &options))
		abort();
	model_free(model);
	recording_free(recording);
	return advice;
}
