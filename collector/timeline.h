/* What each thread did when, in bounded memory: the slices grow longer as the run does. */
#pragma once

#include "base/map.h"
#include "collector/sample.h"
#include "profile/recording.h"

/* A zeroed one is empty. */
struct timeline {
	double slice_seconds;
	struct map threads;
	ARRAY(struct timeline_slice) slices;
	struct map by_thread_and_time;
};

/* `time` counts from the start of the recording. */
void timeline_add(struct timeline *timeline, const struct sample *sample, double time, size_t site);

/* Moves it into recording->phases, with sites in place of regions, and leaves it empty. */
void timeline_move(struct timeline *timeline, struct recording *recording);
