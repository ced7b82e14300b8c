#include "profile/recording.h"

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
	ARRAY_EACH(word, recording->command)
		g_free(*word);
	ARRAY_EACH(note, recording->notes)
		g_free(*note);
	ARRAY_EACH(process, recording->processes)
		g_free(process->name);
	ARRAY_EACH(frame, recording->frames)
		frame_clear(frame);
	ARRAY_EACH(stack, recording->stacks)
		ARRAY_FREE(stack->frames);
	ARRAY_EACH(region, recording->regions)
		region_clear(region);
	ARRAY_FREE(recording->command);
	ARRAY_FREE(recording->notes);
	ARRAY_FREE(recording->processes);
	ARRAY_FREE(recording->frames);
	ARRAY_FREE(recording->stacks);
	ARRAY_FREE(recording->regions);
	ARRAY_FREE(recording->phases);
	event_table_clear(&recording->events);
	g_free(recording);
}
