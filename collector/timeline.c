#include "collector/timeline.h"

#include <math.h>

#define FIRST_SLICE_SECONDS 0.02

enum {
	MOST_THREADS = 256,
	MOST_SLICES = 4096,
};

struct timeline_slice {
	struct phase phase;
	double lead; /* of its site over all others: a running majority vote */
};

static void vote(struct timeline *timeline, struct timeline_slice ballot)
{
	double position = floor(ballot.phase.start / timeline->slice_seconds + 1e-6);
	uint64_t key = hash_mix(ballot.phase.tid, (uint64_t)position);
	size_t index = map_get(&timeline->by_thread_and_time, key);

	ballot.phase.start = position * timeline->slice_seconds;
	ballot.phase.seconds = timeline->slice_seconds;
	if (index >= timeline->slices.n) {
		map_put(&timeline->by_thread_and_time, key, timeline->slices.n);
		*ARRAY_ADD(timeline->slices) = ballot;
		return;
	}

	struct timeline_slice *slice = &timeline->slices.at[index];

	slice->lead += slice->phase.region == ballot.phase.region ? ballot.lead : -ballot.lead;
	if (slice->lead < 0)
		*slice = (struct timeline_slice){ ballot.phase, -slice->lead };
}

static void coarsen(struct timeline *timeline)
{
	struct timeline old = *timeline;

	*timeline =
		(struct timeline){ .slice_seconds = old.slice_seconds * 2, .threads = old.threads };
	ARRAY_EACH(slice, old.slices)
		vote(timeline, *slice);
	ARRAY_FREE(old.slices);
	map_clear(&old.by_thread_and_time);
}

void timeline_add(struct timeline *timeline, const struct sample *sample, double time, size_t site)
{
	if (map_get(&timeline->threads, sample->tid) == NONE && timeline->threads.n >= MOST_THREADS)
		return;
	map_put(&timeline->threads, sample->tid, 0);
	if (!timeline->slice_seconds)
		timeline->slice_seconds = FIRST_SLICE_SECONDS;
	if (timeline->slices.n >= MOST_SLICES)
		coarsen(timeline);

	/* A sparse sample speaks for every slice since the one before it. */
	size_t covered = (size_t)(fmin(sample->seconds, time) / timeline->slice_seconds);

	for (size_t i = 0; i <= MIN(covered, 64); i++) {
		struct phase phase = {
			.tid = sample->tid,
			.region = site,
			.start = fmax(time - (double)i * timeline->slice_seconds, 0),
			.blocked = sample->kind == SAMPLE_BLOCKED,
		};

		vote(timeline,
		     (struct timeline_slice){ phase, sample->seconds / (double)(covered + 1) });
	}
}

void timeline_move(struct timeline *timeline, struct recording *recording)
{
	ARRAY_EACH(slice, timeline->slices)
		*ARRAY_ADD(recording->phases) = slice->phase;
	ARRAY_FREE(timeline->slices);
	map_clear(&timeline->by_thread_and_time);
	map_clear(&timeline->threads);
}
