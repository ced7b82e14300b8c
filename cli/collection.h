/* What `collect` and `train` share: their options, and filling the store for each core type. */
#pragma once

#include "cli/options.h"
#include "collector/pmu/plan.h"
#include "kernels/kernel.h"
#include "trainer/train.h"

struct collection_settings {
	unsigned sources;
	enum access access;
	bool quick, uncore, again;
	unsigned variants;
	const char *kernels, *only;
	unsigned shard, shards;
	struct plan_options plan;
};

extern struct collection_settings collection_settings;

/* Rows for a command's table of options. */
#define COLLECTION_OPTIONS                                                                         \
	OPTION_FLAG("quick", collection_settings.quick,                                            \
		    "measure one short variant of each kernel family"),                            \
		OPTION_UNSIGNED("variants", "N", collection_settings.variants, 1, 1000,            \
				"record N variants of each kernel family (4)"),                    \
		OPTION_TEXT("kernels", "FILE", collection_settings.kernels,                        \
			    "add the pathologies of this shared library"),                         \
		OPTION_TEXT("only", "PATHOLOGY", collection_settings.only,                         \
			    "measure this pathology's kernels alone"),                             \
		OPTION_FLAG("again", collection_settings.again,                                    \
			    "forget this CPU's recorded kernels and record them anew"),            \
		OPTION_FLAG("uncore", collection_settings.uncore,                                  \
			    "also sweep socket-wide events, for `advise rank`"),                   \
		OPTIONS_GROUPING(collection_settings.plan),                                        \
		OPTION_SOURCES(collection_settings.sources),                                       \
		OPTION_ACCESS(collection_settings.access)

/* One core type's sweep, and what a model for it is to be about. */
struct collection {
	struct sweep *sweep;
	struct train_options training;
};

/* For each core type in turn: measures what is missing if `measure`, then calls `use` if it is not
 * NULL. Returns 0, or the first negative errno. */
int collection_run(bool measure, int (*use)(const struct collection *collection));

/* What a head for that pathology is to say. */
struct subject collection_subject(const struct pathology *pathology);
