/* The sweep that the net learns from: each kernel is recorded just as a user's program is. */
#pragma once

#include "base/listener.h"
#include "profile/sweep.h"

struct recorded_options {
	const struct cpu *cpu; /* whose caches size the kernels; NULL for the host */
	unsigned sources;
	enum access access;		    /* the best level to use; the lower ones get rows too */
	const struct event_table *counters; /* hardware events to sample, or NULL */
	unsigned variants;		    /* of each family */
	bool quick;			    /* shorter runs, at one level each */
	const char *only;		    /* a pathology, or NULL for all kernels */
	unsigned shard, shards;		    /* does part `shard`, from 0, of `shards` */
	double patience;		    /* see struct workload */
	const struct listener *listener;
};

/* A kernel that crashes or hangs is reported and skipped. Returns 0 or a negative errno. What was
 * stored before an error stays. */
int sweep_recorded(const struct recorded_options *options, const struct sweep_sink *sink);
