/* The sweep that the net learns from: each kernel is recorded just as a user's program is. */
#pragma once

#include "profile/sweep.h"

struct recorded_options {
	const struct cpu *cpu;
	unsigned sources;
	enum access access;		    /* the best level to use; the lower ones get rows too */
	const struct event_table *counters; /* hardware events to sample, or NULL */
	unsigned variants;		    /* of each family */
	bool quick;			    /* shorter runs, at one level each */
	const char *only;		    /* a pathology, or NULL for all kernels */
	unsigned shard, shards;		    /* does part `shard`, from 0, of `shards` */
};

/* Returns 0 or a negative errno. What was stored before an error stays. */
int sweep_recorded(const struct recorded_options *options, const struct sweep_sink *sink);
