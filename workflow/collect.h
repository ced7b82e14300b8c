/* Fills the store with what is missing from the sweep of each core type. */
#pragma once

#include "collector/pmu/plan.h"
#include "collector/sweep/takes.h"
#include "trainer/train.h"
#include "workflow/stored_sweep.h"

struct path_list {
	ARRAY_FIELDS(const char *);
};

struct collect_request {
	unsigned sources;
	enum access access;
	bool quick, uncore;
	bool again;	 /* record anew what is stored, and replace each unit once that is done */
	bool known_only; /* only count the kernels whose operations are known */
	bool no_kernels; /* only record the workloads */
	struct path_list workloads;
	unsigned variants;	/* 0 for the usual number */
	const char *kernels;	/* a plug-in, or NULL */
	const char *only;	/* a pathology as typed, or NULL */
	unsigned shard, shards; /* part `shard`, from 0, of `shards`; 0 shards for all */
	struct plan_options plan;
};

#define COLLECT_DEFAULTS                                                                           \
	{                                                                                          \
		.sources = SOURCE_ALL, .access = ACCESS_KERNEL                                     \
	}

struct subject_list {
	ARRAY_FIELDS(struct subject);
};

/* One core type's sweep, and what a model for it is to be about. */
struct collection {
	struct cpu cpu;
	struct current_sweep current;
	struct model *earlier; /* trained here before, or NULL */
	struct subject_list subjects;
	struct event_table counters; /* the hardware events that a run counts, with their groups */
};

/* What becomes of each core type's collection, once nothing is missing from it. */
struct collection_use {
	bool as_stored; /* measure nothing, and write nothing to the store */
	int (*use)(void *context, const struct collection *collection);
	void *context;
};

/* `use` may be NULL. Returns 0, or the first negative errno; what was stored until then stays. */
int collect_sweeps(const struct collect_request *request, const struct collection_use *use,
		   const struct listener *listener);

/* Appends the pathologies of the catalogue. */
void subjects_add_catalogue(struct subject_list *subjects);
