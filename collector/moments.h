/* When, and in which thread, each site's time and counts arose. Memory is bounded: as a run grows
 * long, moments that lie near each other are merged. */
#pragma once

#include "base/map.h"
#include "collector/sample.h"
#include "profile/recording.h"

/* A zeroed one is empty. A moment's `stack` is a site. */
struct moments {
	ARRAY(struct moment) all;
	ARRAY(struct thread_span) threads;
	ARRAY(struct thread_trail) trails; /* beside `threads` */
	struct map thread_by_id;
	/* By the number that a moment had before the last merging: where it is now. */
	ARRAY(size_t) moved;
	size_t first_moved, first_id; /* the ids of moved.at[0] and all.at[0] */
	double resolution;	      /* the longest stretch that merging has made */
};

/* Adds a running or blocked sample, whose `time` counts from the start of the recording. Returns
 * the id of its moment. `sites` is how many there are by now. */
size_t moments_add(struct moments *moments, const struct sample *sample, double time, size_t site,
		   size_t sites);

/* The moment that holds what was added under `id`, or NULL if that was too long ago. It is valid
 * until the next moments_add(). */
struct moment *moments_find(const struct moments *moments, size_t id);

/* Moves them into the recording, and leaves none. */
void moments_move(struct moments *moments, struct recording *recording);
