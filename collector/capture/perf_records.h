/* The inside of a perf sampler: perf_sampler.c opens and switches its events, and perf_records.c
 * reads what they write. */
#pragma once

#include "base/map.h"
#include "collector/capture/clock_records.h"
#include "collector/capture/glimpses.h"
#include "collector/capture/online.h"
#include "collector/capture/polling.h"
#include "collector/capture/sampler.h"

#define ANCHORS 128

/* In place of a step of the pace: the clock of the glimpses. */
#define FINE_CLOCK NONE

/* One clock on one thread and CPU. The kernel copies it to each thread that this one starts. */
struct descriptor {
	int fd;	     /* -1 once closed */
	size_t step; /* of the pace */
};

struct perf_sampler {
	struct sampler base;
	struct sampler_target target;
	enum access access;
	struct online online;
	ARRAY(struct clock_ring) rings; /* one for each of those CPUs */
	ARRAY(struct descriptor) descriptors;
	struct map by_id;
	struct polling polling;
	struct glimpses glimpses;
	size_t step;
	bool stopped;
	int anchors[ANCHORS]; /* the latest */
	size_t n_anchors;
	struct clock_reader reader;
};

/* For its reader. */
void perf_take_record(struct clock_reader *reader, struct clock_ring *ring, double time);
