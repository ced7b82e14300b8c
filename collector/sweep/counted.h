/* The sweep that counts every hardware and system event around whole runs of the kernels. */
#pragma once

#include "base/listener.h"
#include "profile/sweep.h"

struct counted_options {
	unsigned sources;   /* SOURCE_PMU and SOURCE_OS matter */
	enum access access; /* the most to use: capture_best_access(), or less */
	bool quick;	    /* fewer families and repeats; a full sweep later adds the rest */
	bool uncore;
	bool known_only;	/* only the families whose operations are known */
	unsigned shard, shards; /* only part `shard`, from 0, of `shards`; 0 shards for all */
	const char *pathology;	/* only its families; NULL for all */
	double patience;	/* see struct workload */
	const struct listener *listener;
	const struct event_table *stored; /* the events in the sink so far; NULL if unknown */
};

/* Stores METHOD_COUNTED rows for the caller's core type, a unit per variant, and tells the listener
 * what could be counted, and which kernels crashed or hung. Both rows of a pair count the same
 * amount of work, and `known` is for that amount. Returns 0 or a negative errno. */
int sweep_counted(const struct counted_options *options, const struct sweep_sink *sink);
